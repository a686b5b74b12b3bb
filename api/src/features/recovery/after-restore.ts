/** What a restore does to the data that it has brought back. It asks no node, and needs no queue. */

import { sql } from 'kysely'
import { describeSequences } from '../../database/catalog.ts'
import type { Database } from '../../database/database.ts'
import { record } from '../activity/store.ts'
import { dropUnfinishedWork } from './unfinished-work.ts'

const LEAST_SKIPPED_IDS = 100_000
const MOST_SKIPPED_IDS = 100_000_000

/** Pauses the panel until an admin accepts the report. Call it last in the restore's transaction. */
export function holdAfterRestore(db: Database, backup: { takenAt: Date }): Promise<void> {
  return db.transaction(async () => {
    await endRestoredOperations(db, backup)
    await db.query
      .insertInto('recovery')
      .values({ backup_taken_at: backup.takenAt })
      // A backup from during a pause knows no more of the nodes than the one before it.
      .onConflict((conflict) => conflict.doNothing())
      .execute()
    const summary = 'Restored the panel from a backup, and paused it'
    await record(db, null, { event: 'recovery.pause', summary })
  })
}

/**
 * Ends all that may have happened since the backup, so that none of it happens twice. It keeps to
 * the tables of migration 0028, since the way back to an older release needs it too.
 */
export function endRestoredOperations(
  db: Database,
  { takenAt }: { takenAt: Date } = { takenAt: new Date() },
): Promise<void> {
  return db.transaction(async () => {
    await dropUnfinishedWork(db)
    await dropMessages(db)
    await endAccess(db)
    await skipIds(db, takenAt)
  })
}

/** A failed delivery can be sent again by hand, and then has the id that its receiver may know. */
async function dropMessages(db: Database): Promise<void> {
  await db.query.deleteFrom('outbox').execute()
  await db.query.updateTable('webhooks').set({ hold: null, held_until: null }).execute()
  await db.query
    .updateTable('webhook_deliveries')
    .set({ state: 'failed' })
    .where('state', '=', 'pending')
    .execute()
}

/** Any of these may have been used or revoked. Console tickets go with their sessions. */
async function endAccess(db: Database): Promise<void> {
  const tables = ['sign_on_links', 'password_links', 'sign_in_challenges', 'sessions'] as const
  for (const table of tables) await db.query.deleteFrom(table).execute()
}

/**
 * Billing still has the ids that were handed out after the backup, and must not reach a newer
 * record with one. The gap grows by the second, so a second restore also clears the first one's ids.
 */
async function skipIds(db: Database, takenAt: Date): Promise<void> {
  const ageSeconds = Math.max(0, Math.round((Date.now() - takenAt.getTime()) / 1000))
  const gap = Math.min(LEAST_SKIPPED_IDS + ageSeconds, MOST_SKIPPED_IDS)
  const names = (await describeSequences(db)).map(({ name }) => name)
  await sql`
    select setval(name, nextval(name) + ${gap}::bigint)
    from unnest(${names}::text[]::regclass[]) as name
  `.execute(db.query)
}
