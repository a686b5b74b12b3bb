/**
 * Work that was under way when the backup was taken has long ended, one way or another. Running it
 * on, or undoing it, could erase a disk that has been in use since. So it ends here, without a step,
 * an undo, a mail or an event, and its subject is left as unsure as Berth is.
 */

import { sql } from 'kysely'
import { type Database, NOW } from '../../database/database.ts'
import { SETTINGS } from '../servers/aspects/index.ts'

export const DROPPED =
  'The panel was restored from a backup, and does not know how this ended. Please contact your provider.'

const DOWNLOAD_DROPPED = 'The panel was restored from a backup while this was downloading.'

export async function dropUnfinishedWork(db: Database): Promise<void> {
  await leaveServers(db)
  await endOperations(db)
  // Without `sweep_at`: the archive may have been finished, and be the only good one.
  await db.query
    .updateTable('backups')
    .set({ state: 'failed', failure: DROPPED, completed_at: NOW })
    .where('state', '=', 'running')
    .execute()
  await db.query
    .updateTable('snapshots')
    .set({ state: 'failed', failure: DROPPED })
    .where('state', 'in', ['creating', 'deleting'])
    .execute()
  await endDownloads(db)
  // The node stays closed to new servers, but the maintenance may be long over.
  await db.query.updateTable('maintenances').set({ moves_servers: false }).execute()
}

/** A recorded node task stays: the next operation only waits for it, should it still be running. */
async function leaveServers(db: Database): Promise<void> {
  const failedStatus = sql`case
    when operation_status = 'installing' then 'install_failed'
    when operation_status in ('restoring_backup', 'restoring_snapshot') then 'restore_failed'
    when operation_status = 'deleting' then 'deletion_failed'
    when operation_status is null and machine = 'none' and exists (
      select from operations where server_id = servers.id and finished_at is null and kind = 'adopt'
    ) then 'install_failed' end`
  await sql`
    update servers set operation_status = ${failedStatus}, status_reason = ${DROPPED}
    where ${failedStatus} is not null
  `.execute(db.query)

  // Settings stay due, for the values that the report settles on. A start or a stop does not.
  await sql`
    update servers set moving_to = null, is_move_unsettled = false, stale_aspects = array(
      select name from unnest(${SETTINGS.map(({ name }) => name)}::text[]) as name
      where name = any(stale_aspects) or exists (
        select from operations
        where server_id = servers.id and finished_at is null and kind = 'sync' and name = any(steps)))
    where stale_aspects <> '{}' or id in (select server_id from operations where finished_at is null)
  `.execute(db.query)
}

async function endOperations(db: Database): Promise<void> {
  await db.query
    .updateTable('operations')
    .set({
      state: 'failed',
      failure: DROPPED,
      failed_position: sql`coalesce(failed_position, position)`,
      finished_at: NOW,
    })
    .where('finished_at', 'is', null)
    .execute()
  // With its password, an install is retried at a click, and that begins by erasing the VM.
  await db.query
    .updateTable('operations')
    .set({ sealed_secret: null })
    .where('sealed_secret', 'is not', null)
    .execute()
}

/** Each keeps its task, so that a retry finds the file if the node has finished it. */
async function endDownloads(db: Database): Promise<void> {
  await db.query
    .updateTable('iso_downloads')
    .set({ due_at: null, failure: 'other', detail: DOWNLOAD_DROPPED })
    .where('due_at', 'is not', null)
    .execute()
  await db.query
    .updateTable('isos')
    .set({ state: 'failed' })
    .where('state', '=', 'downloading')
    .execute()
}
