/** For work on every table, whatever the schema holds. */

import { randomUUID } from 'node:crypto'
import { type RawBuilder, sql } from 'kysely'
import type { Database } from './database.ts'
import { ownTables } from './schema.ts'

const BATCH_ROWS = 1000

export interface Table {
  name: string
  /** Without those that the database computes. */
  columns: { name: string; type: string }[]
}

interface Sequence {
  name: string
  value: string | null
}

export async function describeTables(db: Database): Promise<Table[]> {
  const { rows } = await sql<Table>`
    select own.name, json_agg(
      json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum
    ) as columns
    from unnest(${await ownTables(db)}::text[]) as own (name)
    join pg_attribute on attrelid = own.name::regclass
    where attnum > 0 and not attisdropped and attgenerated = ''
    group by own.name order by own.name collate "C"`.execute(db.query)
  return rows
}

/** Those of Berth's tables. A value is null until the first id is handed out. */
export async function describeSequences(db: Database): Promise<Sequence[]> {
  const { rows } = await sql<Sequence>`
    select sequencename as name, last_value::text as value
    from pg_sequences join pg_depend on classid = 'pg_class'::regclass
      and objid = to_regclass(quote_ident(sequencename))
    where schemaname = current_schema()
      and refobjid = any (${await ownTables(db)}::text[]::regclass[])
    order by 1`.execute(db.query)
  return rows
}

/** Reads a result of any size, as it was when the reading began. Call it in a transaction. */
export async function* inBatches<Row>(db: Database, query: RawBuilder<Row>): AsyncGenerator<Row[]> {
  // A name of its own, since the embedded database remembers a statement's columns by its text.
  const cursor = sql.id(randomUUID())
  await sql`declare ${cursor} no scroll cursor for ${query}`.execute(db.query)
  const next = sql<Row>`fetch ${sql.lit(BATCH_ROWS)} from ${cursor}`
  for (let isFull = true; isFull; ) {
    const { rows } = await next.execute(db.query)
    if (rows.length > 0) yield rows
    isFull = rows.length === BATCH_ROWS
  }
  await sql`close ${cursor}`.execute(db.query)
}
