import type { Client } from './client.ts'

/** What an admin does with one server's operations. */
export function operationsOf(admin: Client, server: { id: string }) {
  const list = (filters = '') =>
    admin.get(`/api/admin/operations?filter[server]=${server.id}&${filters}`)

  /** The newest, in detail and with its own `path`. */
  async function latest(filters = '') {
    const [{ id }] = await list(`filter[state]=all&sort=-created_at&${filters}`)
    const path = `/api/admin/operations/${id}`
    return { ...(await admin.get(path)), path }
  }

  return {
    list,
    latest,
    cancel: async () => admin.ok('POST', `${(await latest()).path}/cancel`),
    retry: async () => admin.ok('POST', `${(await latest()).path}/retry`),
  }
}
