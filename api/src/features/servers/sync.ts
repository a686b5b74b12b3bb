import { sql } from 'kysely'
import { type Database, fromNow } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'
import { startOperation } from '../../jobs/operations.ts'
import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { serverFor } from './access.ts'
import { syncJob } from './jobs/sync.ts'
import { lockServer, type ServerQuery, type ServerRow, saveServer, servers } from './store.ts'
import { requireNode } from './with-server.ts'

const SERVERS_AT_ONCE = 50

/** Brings VMs in line with what was recorded while they were busy or out of reach. */
export function startSyncing(services: Services): Stoppable {
  return repeat(services.log, services.timing.watch / 2, () => startDueSyncs(services))
}

export async function startDueSyncs(services: Services): Promise<void> {
  const due = dueServers(services.db, services.timing.syncRetry).limit(SERVERS_AT_ONCE)
  for (const { id } of await due.execute()) await startSync(services, id)
}

function startSync(services: Services, serverId: number): Promise<void> {
  const { db, timing } = services
  return db.transaction(async () => {
    await lockServer(db, serverId)
    const due = dueServers(db, timing.syncRetry).where('id', '=', serverId)
    const server = await due.executeTakeFirst()
    if (server) await beginSync(services, null, server)
  })
}

/** Without the pause that follows a failure. */
export function syncNow(services: Services, actor: Actor, serverId: string): Promise<void> {
  const { db } = services
  return db.transaction(async () => {
    const server = await serverFor(db, actor, serverId, 'view', { lock: true })
    if (server.machine !== 'made')
      throw conflict('no_machine', 'This server has no VM to configure.')
    await requireNode(db, server)
    await beginSync(services, actor, server)
    const summary = 'Asked to apply the settings of the server again'
    await record(db, actor, { event: 'operation.retry', summary, server })
  })
}

async function beginSync(services: Services, author: Author, server: ServerRow): Promise<void> {
  await saveServer(services.db, server.id, { stale_aspects: [], sync_failed_at: null })
  await startOperation(services, author, server, syncJob, { aspects: server.stale_aspects })
}

function dueServers(db: Database, retryMs: number): ServerQuery {
  return servers(db).where(sql<boolean>`
    stale_aspects <> '{}' and machine = 'made'
    and (sync_after is null or sync_after < now())
    and (sync_failed_at is null or sync_failed_at < ${fromNow(-retryMs)})
    and not exists (select from operations where server_id = servers.id and finished_at is null)
    and not exists (select from node_health where node_id = servers.node_id and not online)`)
}
