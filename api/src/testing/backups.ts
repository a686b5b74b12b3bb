import { sql } from 'kysely'
import { expect } from 'vitest'
import { type Scene, settled } from './index.ts'

/** Installs a server, and gives what its owner does with its backups. */
export async function serverWithBackups({ panel, admin, site }: Scene, order = {}) {
  const { db } = panel.services
  const { client } = site.owner
  const server = await site.install(order)
  const serverPath = `/api/client/servers/${server.id}`
  const path = `${serverPath}/backups`

  /** As if the rate limit's ten minutes had passed. */
  const age = () =>
    db.query
      .updateTable('backups')
      .set({ created_at: sql`created_at - interval '11 minutes'` })
      .where('server_id', '=', server.internal_id)
      .execute()

  return {
    server,
    client,
    serverPath,
    path,
    age,
    adminPath: `/api/admin/servers/${server.uuid}`,
    idle: () => settled(admin, server),
    vm: () => site.simulated.machine(server.vmid)!,
    names: async () => (await client.get(`${path}?sort=created_at`)).map(({ name }) => name),
    summary: () => client.get(`${path}/summary`),
    change: (columns) =>
      db.query.updateTable('servers').set(columns).where('id', '=', server.internal_id).execute(),

    /** The backup once it has ended, with its own `path`. */
    async backUp(name: string, options = {}) {
      await age()
      const { uuid } = await client.ok('POST', path, { name, ...options })
      await settled(admin, server)
      const [backup] = await client.get(path)
      expect(backup.uuid).toBe(uuid)
      return { ...backup, path: `${path}/${uuid}` }
    },

    async power(state: string) {
      await client.ok('PATCH', `${serverPath}/state`, { state })
      return settled(admin, server)
    },
  }
}
