import { sql } from 'kysely'
import type { Database } from '../database/database.ts'

/** Seconds for which a turn has been due without a worker taking it. Zero if none is. */
export const LONGEST_QUEUE_WAIT = sql<number>`(
  select coalesce(extract(epoch from now() - min(start_after)), 0)::float8
  from pgboss.job where state = 'created' and start_after <= now())`

/** For a command: after a restore, there is no queue until a process starts. */
export async function longestQueueWait(db: Database): Promise<number> {
  const queue = await sql`select where to_regclass('pgboss.job') is not null`.execute(db.query)
  if (queue.rows.length === 0) return 0
  const wait = db.query.selectNoFrom(LONGEST_QUEUE_WAIT.as('seconds'))
  return (await wait.executeTakeFirstOrThrow()).seconds
}
