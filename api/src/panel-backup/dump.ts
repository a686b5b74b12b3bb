import { buffer } from 'node:stream/consumers'
import { sql } from 'kysely'
import { describeSequences, describeTables, inBatches, type Table } from '../database/catalog.ts'
import type { Database } from '../database/database.ts'
import { liftTimeouts, schemaState } from '../database/schema.ts'
import type { Vault } from '../installation/vault.ts'
import { encode, type Section } from './format.ts'

/** Their rows describe running processes, and end with them. */
export const TRANSIENT_TABLES = ['processes', 'event_streams']

/** With these, every PostgreSQL writes a value as text that every other reads back exactly. */
const EXACT_TEXT = {
  datestyle: 'ISO',
  intervalstyle: 'postgres',
  timezone: 'UTC',
  extra_float_digits: '3',
  bytea_output: 'hex',
}

/** Shows `work` the database as it is now. On the embedded one, all other queries wait meanwhile. */
export function inSnapshot<T>(db: Database, work: () => Promise<T>): Promise<T> {
  return db.transaction(async () => {
    await sql`set transaction isolation level repeatable read, read only`.execute(db.query)
    await liftTimeouts(db)
    // Before any query fixes the snapshot: one from before a migration would see emptied tables.
    await sql`lock table installation in access share mode`.execute(db.query)
    return work()
  })
}

/** The bytes of a backup. Read them all within `inSnapshot`, or with the tables locked. */
export async function* dump(db: Database, vault: Vault): AsyncGenerator<Buffer> {
  for (const [name, value] of Object.entries(EXACT_TEXT)) {
    await sql`select set_config(${name}, ${value}, true)`.execute(db.query)
  }
  const { now } = await db.query.selectNoFrom(sql<Date>`now()`.as('now')).executeTakeFirstOrThrow()
  const { applied } = await schemaState(db)
  yield* encode(vault, { taken_at: now.toISOString(), migrations: applied }, body(db))
}

/** For the embedded database, where a slow disk or reader would otherwise hold the panel up. */
export function backupInMemory(db: Database, vault: Vault): Promise<Buffer> {
  return inSnapshot(db, () => buffer(dump(db, vault)))
}

async function* body(db: Database): AsyncGenerator<string> {
  for (const table of await describeTables(db)) {
    if (!TRANSIENT_TABLES.includes(table.name)) yield* rowsOf(db, table)
  }
  // Sequences ignore snapshots. Read last, they are past every id above.
  for (const { name, value } of await describeSequences(db)) {
    if (value !== null) yield lineOf({ sequence: name, value })
  }
}

async function* rowsOf(db: Database, { name, columns }: Table): AsyncGenerator<string> {
  yield lineOf({ table: name, columns: columns.map((column) => column.name) })
  const values = sql.join(columns.map((column) => sql`${sql.id(column.name)}::text`))
  const rows = sql<{ line: string }>`
    select to_json(array[${values}])::text as line from ${sql.id(name)}`
  for await (const batch of inBatches(db, rows)) yield batch.map(({ line }) => `${line}\n`).join('')
}

function lineOf(section: Section): string {
  return `${JSON.stringify(section)}\n`
}
