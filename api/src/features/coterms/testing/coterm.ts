import { Client, unique } from '../../../testing/index.ts'

/** A coterm, and a client that calls the panel with its token. */
export async function addCoterm(admin: Client, fields = {}) {
  const coterm = await admin.ok('POST', '/api/admin/coterms', {
    name: unique('edge'),
    fqdn: '127.0.0.1',
    is_tls_enabled: false,
    ...fields,
  })
  const bearer = `${coterm.token_id}|${coterm.token}`
  const client = new Client(admin.origin, { authorization: `Bearer ${bearer}` })
  return { ...coterm, bearer, client, path: `/api/admin/coterms/${coterm.id}` }
}

export function callbackPath(server: { uuid: string }) {
  return `/api/coterm/servers/${server.uuid}/create-console-session`
}
