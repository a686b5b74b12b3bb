/** Migrations run here, and not in Kysely's migrator, which cannot share a transaction with a backup. */

import { sql } from 'kysely'
import { StartupError } from '../startup-error.ts'
import { VERSION } from '../version.ts'
import type { Database } from './database.ts'
import { MIGRATIONS } from './migrations/index.ts'

/** As Kysely's migrator keeps it, which the first releases ran. */
export const LEDGER = 'kysely_migration'

const NAMES_A_TABLE = /\b(?:create (?:unlogged )?table|rename to) (\w+)/g

/** Migrations, by name. */
export interface SchemaState {
  applied: string[]
  pending: string[]
  /** Applied by a newer release. */
  unknown: string[]
}

export async function schemaState(db: Database): Promise<SchemaState> {
  if (!(await allTables(db)).includes(LEDGER)) return stateAfter([])
  const ledger = sql<{ name: string }>`select name from ${sql.id(LEDGER)}`
  return stateAfter((await ledger.execute(db.query)).rows.map(({ name }) => name))
}

export function stateAfter(applied: string[]): SchemaState {
  return {
    applied: applied.toSorted(),
    pending: Object.keys(MIGRATIONS).filter((name) => !applied.includes(name)),
    unknown: applied.filter((name) => !Object.hasOwn(MIGRATIONS, name)).toSorted(),
  }
}

/** The state of a database that this release may touch. */
export async function knownSchema(db: Database): Promise<SchemaState> {
  const state = await schemaState(db)
  if (state.unknown.length === 0) return state
  throw new StartupError(
    `This database is from a newer Berth: this release, ${VERSION}, does not know its migration ${state.unknown.at(-1)}. Nothing was changed.\n` +
      'Install the newer release again. To go back from it, run its ' +
      '"berth restore --replace --no-migrate" with the backup that it made before upgrading.',
  )
}

/** Part of the current transaction. */
export async function migrate(db: Database, names: string[]): Promise<void> {
  await sql`create table if not exists ${sql.id(LEDGER)}
    (name varchar(255) primary key, timestamp varchar(255) not null)`.execute(db.query)
  const now = new Date().toISOString()
  for (const name of names) {
    for (const statement of MIGRATIONS[name] ?? []) await sql.raw(statement).execute(db.query)
    await sql`insert into ${sql.id(LEDGER)} values (${name}, ${now})`.execute(db.query)
  }
}

/** The tables that the applied migrations made. An operator's own are neither saved nor dropped. */
export async function ownTables(db: Database): Promise<string[]> {
  const { applied } = await schemaState(db)
  const script = applied.flatMap((name) => MIGRATIONS[name] ?? []).join('\n')
  const named = new Set([...script.matchAll(NAMES_A_TABLE)].map(([, name]) => name))
  return (await allTables(db)).filter((name) => named.has(name))
}

export async function allTables(db: Database): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select tablename as name from pg_tables
    where schemaname = current_schema() order by 1`.execute(db.query)
  return rows.map(({ name }) => name)
}

/** One process at a time migrates, restores or changes the key, until its transaction ends. */
export async function lockSchema(db: Database): Promise<void> {
  await liftTimeouts(db)
  await db.lock('schema')
}

/** Keeps everyone else from the data until the transaction ends. */
export async function lockTables(db: Database): Promise<void> {
  const tables = (await ownTables(db)).map((name) => sql.id(name))
  if (tables.length > 0) await sql`lock table ${sql.join(tables)}`.execute(db.query)
}

/** Until the transaction ends. Work on the whole database outlasts what is set for requests. */
export async function liftTimeouts(db: Database): Promise<void> {
  for (const what of ['statement', 'lock', 'idle_in_transaction_session']) {
    await sql.raw(`set local ${what}_timeout = 0`).execute(db.query)
  }
}
