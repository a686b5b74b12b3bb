import type { Client } from './client.ts'

/** What an admin does with one server's operations. */
export function operationsOf(admin: Client, server: { id: string }, { syncs = false } = {}) {
  const list = (filters = '') =>
    admin.get(`/api/admin/operations?filter[server]=${server.id}&${filters}`)

  /** The newest, in detail and with its own `path`. A sync counts only if it is asked for. */
  async function latest() {
    const all = await list('filter[state]=all&sort=-created_at')
    const { id } = all.find(({ kind }) => syncs || kind !== 'sync')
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
