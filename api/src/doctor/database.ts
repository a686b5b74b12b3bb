/** The database as a server, whatever it holds. */

import { sql } from 'kysely'
import type { Database } from '../database/database.ts'
import type { SchemaState } from '../database/schema.ts'
import { counted, inBinaryUnits } from '../http/wording.ts'
import { fail, ok, type Verdict, warn } from './finding.ts'

/** Past the first, turns and limits are off by that much. Past the second, so are two-factor codes. */
const SKEW_SECONDS = { warn: 2, fail: 30 }
/** Its pool, its queue's pool and its listeners. */
const CONNECTIONS_A_PROCESS = 16

export async function checkServer(db: Database): Promise<Verdict> {
  const { version, bytes, lacksIndexes } = await db.query
    .selectNoFrom([
      sql<string>`split_part(current_setting('server_version'), ' ', 1)`.as('version'),
      sql<number>`pg_database_size(current_database())`.as('bytes'),
      sql<boolean>`to_regproc('add_search_indexes') is not null
        and to_regclass('servers_search') is null`.as('lacksIndexes'),
    ])
    .executeTakeFirstOrThrow()
  const kind = db.backend.exclusive ? 'Embedded PostgreSQL' : 'PostgreSQL'
  const message = `${kind} ${version}, with ${inBinaryUnits(bytes, 'ceil')}.`
  if (!lacksIndexes || db.backend.exclusive) return ok(message)
  return warn(
    `${message} Without the extension pg_trgm, searches read every row.`,
    'Install PostgreSQL\'s contrib package, and run "select add_search_indexes()" in the database.',
  )
}

export function checkSchema({ applied, pending, unknown }: SchemaState): Verdict {
  if (unknown.length > 0) {
    return fail(
      `It is from a newer Berth, with the migration ${unknown.at(-1)}.`,
      'Install that release again, or go back with the backup that it made before upgrading.',
    )
  }
  if (applied.length === 0) {
    const fix = "If it should have, check BERTH_DATABASE_URL against the panel's."
    return warn('Berth has never run on this database.', fix)
  }
  if (pending.length === 0) return ok(`Up to date, at ${applied.at(-1)}.`)
  return warn(
    `It is from an older Berth, ${counted(pending.length, 'migration')} behind.`,
    'Start this release, which migrates it.',
  )
}

export async function checkClock(db: Database): Promise<Verdict> {
  const before = Date.now()
  const { at } = await db.query
    .selectNoFrom(sql<Date>`clock_timestamp()`.as('at'))
    .executeTakeFirstOrThrow()
  // Only what the query's own time cannot explain.
  const seconds = Math.max(0, before - at.getTime(), at.getTime() - Date.now()) / 1000
  if (seconds < SKEW_SECONDS.warn) return ok("This machine's clock agrees with the database's.")
  return (seconds < SKEW_SECONDS.fail ? warn : fail)(
    `This machine's clock and the database's differ by ${Math.round(seconds)} s.`,
    'Run a time service, such as chrony, on both.',
  )
}

export async function checkConnections(db: Database): Promise<Verdict> {
  const { most, used } = await db.query
    .selectNoFrom([
      sql<number>`current_setting('max_connections')::int
        - current_setting('superuser_reserved_connections')::int`.as('most'),
      sql<number>`(select sum(numbackends)::int from pg_stat_database)`.as('used'),
    ])
    .executeTakeFirstOrThrow()
  const message = `${used} of ${most} are in use.`
  if (most - used >= CONNECTIONS_A_PROCESS) return ok(message)
  return warn(message, `Raise max_connections: a process can take ${CONNECTIONS_A_PROCESS}.`)
}
