import type { AdminServer } from '@berth/contracts'
import { sql } from 'kysely'
import { latestOperationsWhere, type OperationRow } from '../../jobs/operations.ts'
import type { ServerRow } from './store.ts'

/** Each server's newest sync, running or ended, by server id. */
export const lastSyncs = latestOperationsWhere(sql<boolean>`kind = 'sync'`)

export function presentPendingChanges(
  server: ServerRow,
  sync: OperationRow | undefined,
): AdminServer['pending_changes'] {
  const isPending = server.stale_aspects.length > 0 || sync?.finished_at === null
  if (!isPending || server.machine !== 'made') return null
  const wasRefused = server.sync_failed_at !== null && sync?.state === 'failed'
  return { problem: wasRefused ? (sync.detail ?? sync.failure) : null }
}
