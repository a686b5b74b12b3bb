import { sql } from 'kysely'
import { expect } from 'vitest'
import type { Database } from '../database/database.ts'

/** Inside a transaction: waits until so many others are waiting for its locks. */
export async function othersWait(db: Database, count = 1) {
  const waiting = sql`select distinct pid from pg_locks
    where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`
  const { query } = db
  await expect
    .poll(async () => (await waiting.execute(query)).rows.length)
    .toBeGreaterThanOrEqual(count)
}
