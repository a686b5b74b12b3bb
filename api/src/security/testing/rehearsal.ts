import { AsyncLocalStorage } from 'node:async_hooks'
import type { FastifyInstance } from 'fastify'
import { sql } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import { HOUR } from '../../durations.ts'

/** A request with this header joins the rehearsal that is under way. */
export const REHEARSING = { 'x-rehearsal': 'yes' }

/**
 * Serves real requests inside one transaction, and rolls it back. So every caller finds the same
 * world, whatever the one before deleted, and no worker starts on what was only rehearsed.
 */
export class Rehearsals {
  #join: ((work: () => void) => void) | null = null

  attach(app: FastifyInstance) {
    app.addHook('onRequest', ({ headers }, _reply, done) =>
      this.#join && 'x-rehearsal' in headers ? this.#join(done) : done(),
    )
  }

  /** Inside another, it is part of that one. */
  async run<T>(db: Database, work: () => Promise<T>): Promise<T> {
    if (this.#join) return work()
    const rollback = new Error('The rehearsal is over.')
    let result
    await db
      .transaction(async () => {
        this.#join = AsyncLocalStorage.snapshot()
        result = await work().finally(() => (this.#join = null))
        throw rollback
      })
      .catch((error) => {
        if (error !== rollback) throw error
      })
    return result
  }
}

/**
 * Inside a rehearsal: the tables that `work` writes to, by the database's own count for this
 * transaction. Counting a wrong guess is no change, nor is noting that a caller was here.
 */
export async function tablesWrittenBy(db: Database, work: () => Promise<unknown>) {
  await db.query
    .updateTable('sessions')
    .set({ last_active_at: NOW })
    .where('last_active_at', '>', fromNow(-HOUR))
    .execute()
  await db.query.updateTable('api_tokens').set({ last_used_at: NOW }).execute()
  const counts = sql<{ name: string; writes: number }>`
    select relname as name, n_tup_ins + n_tup_upd + n_tup_del as writes
    from pg_stat_xact_user_tables where relname <> 'rate_limits' order by relid`
  const { rows: before } = await counts.execute(db.query)
  await work()
  const { rows: after } = await counts.execute(db.query)
  return after.filter(({ writes }, at) => writes !== before[at].writes).map(({ name }) => name)
}
