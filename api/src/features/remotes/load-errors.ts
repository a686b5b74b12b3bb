import type { LoadError } from '@berth/contracts'
import { type Insertable, sql } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { LoadErrorTable } from '../../database/tables/remotes.ts'
import { DAY } from '../../durations.ts'
import { record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import type { Actor } from '../sessions/actor.ts'

const RETENTION_MS = 14 * DAY
export const MOST_PER_REMOTE = 100

/** Counts a report in its group. A new group may push out the remote's longest-quiet one. */
export function countLoadError(db: Database, report: Insertable<LoadErrorTable>): Promise<void> {
  const { remote, route, browser } = report
  return db.transaction(async () => {
    await db.lock(`load-errors:${remote}`)
    const { count } = await db.query
      .insertInto('load_errors')
      .values(report)
      .onConflict((conflict) =>
        conflict
          .constraint('load_errors_grouped')
          .doUpdateSet({ count: sql`load_errors.count + 1`, last_seen_at: NOW, route, browser }),
      )
      .returning('count')
      .executeTakeFirstOrThrow()
    if (count === 1) await dropOverflow(db, remote)
    await announce(db, { resource: 'remote' })
  })
}

async function dropOverflow(db: Database, remote: string): Promise<void> {
  const overflow = db.query
    .selectFrom('load_errors')
    .select('id')
    .where('remote', '=', remote)
    .orderBy('last_seen_at', 'desc')
    .offset(MOST_PER_REMOTE)
  await db.query.deleteFrom('load_errors').where('id', 'in', overflow).execute()
}

export async function loadErrorsOf(db: Database, remote: string): Promise<LoadError[]> {
  const rows = await db.query
    .selectFrom('load_errors')
    .selectAll()
    .where('remote', '=', remote)
    .orderBy('last_seen_at', 'desc')
    .execute()
  return rows.map((row) => ({
    ...row,
    first_seen_at: row.first_seen_at.toISOString(),
    last_seen_at: row.last_seen_at.toISOString(),
  }))
}

export function reportTotals(
  db: Database,
): Promise<{ remote: string; version: string; total: number }[]> {
  return db.query
    .selectFrom('load_errors')
    .select(['remote', 'version', sql<number>`sum(count)::bigint`.as('total')])
    .groupBy(['remote', 'version'])
    .execute()
}

/** Gives how many groups went. */
export function forgetLoadErrors(db: Database, actor: Actor, remote: string): Promise<number> {
  return db.transaction(async () => {
    const gone = await db.query
      .deleteFrom('load_errors')
      .where('remote', '=', remote)
      .returning('id')
      .execute()
    if (gone.length === 0) return 0
    const summary = `Cleared the load errors of ${remote}`
    await record(db, actor, { event: 'remote.clear_errors', summary, changed: ['remote'] })
    return gone.length
  })
}

export async function pruneLoadErrors(db: Database): Promise<void> {
  await db.query
    .deleteFrom('load_errors')
    .where('last_seen_at', '<', fromNow(-RETENTION_MS))
    .execute()
}
