import type { AdminServer } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { OperationRow } from '../../jobs/operations.ts'
import type { ServerRow } from './store.ts'

/** Each server's newest sync, running or ended, by server id. */
export async function lastSyncs(
  db: Database,
  serverIds: number[],
): Promise<Map<number, OperationRow>> {
  const newest = sql<number>`(
    select (select max(id) from operations where server_id = server.id and kind = 'sync')
    from unnest(${serverIds}::int[]) as server(id))`
  const rows = await db.query
    .selectFrom('operations')
    .selectAll()
    .where('id', 'in', newest)
    .execute()
  return new Map(rows.map((row) => [row.server_id, row]))
}

export function presentPendingChanges(
  server: ServerRow,
  sync: OperationRow | undefined,
): AdminServer['pending_changes'] {
  const isPending = server.stale_aspects.length > 0 || sync?.finished_at === null
  if (!isPending || server.machine !== 'made') return null
  const wasRefused = server.sync_failed_at !== null && sync?.state === 'failed'
  return { problem: wasRefused ? (sync.detail ?? sync.failure) : null }
}
