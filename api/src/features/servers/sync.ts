import { sql } from 'kysely'
import { type Database, fromNow } from '../../database/database.ts'
import { startOperation } from '../../jobs/operations.ts'
import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { syncJob } from './jobs/sync.ts'
import { lockServer, type ServerQuery, saveServer, servers } from './store.ts'

const SERVERS_AT_ONCE = 50

/** Brings VMs in line with what was recorded while they were busy or out of reach. */
export function startSyncing(services: Services): Stoppable {
  const { db, log, timing } = services
  return repeat(log, timing.watch / 2, async () => {
    for (const { id } of await dueServers(db, timing.syncRetry).limit(SERVERS_AT_ONCE).execute()) {
      await startSync(services, id)
    }
  })
}

function startSync(services: Services, serverId: number): Promise<void> {
  const { db, timing } = services
  return db.transaction(async () => {
    await lockServer(db, serverId)
    const due = dueServers(db, timing.syncRetry).where('id', '=', serverId)
    const server = await due.executeTakeFirst()
    if (!server) return
    await saveServer(db, server.id, { stale_aspects: [] })
    await startOperation(services, null, server, syncJob, { aspects: server.stale_aspects })
  })
}

function dueServers(db: Database, retryMs: number): ServerQuery {
  return servers(db).where(sql<boolean>`
    stale_aspects <> '{}' and machine = 'made'
    and (sync_failed_at is null or sync_failed_at < ${fromNow(-retryMs)})
    and not exists (select from operations where server_id = servers.id and finished_at is null)
    and not exists (select from node_health where node_id = servers.node_id and not online)`)
}
