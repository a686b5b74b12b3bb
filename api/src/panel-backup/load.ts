import { type RawBuilder, sql } from 'kysely'
import { describeTables, type Table } from '../database/catalog.ts'
import type { Database } from '../database/database.ts'
import { migrate } from '../database/schema.ts'
import type { Vault } from '../installation/vault.ts'
import { StartupError } from '../startup-error.ts'
import type { BackupFile } from './backup-file.ts'

type Insert = (rows: string[]) => RawBuilder<unknown>

/** Builds the schema that the backup was taken from, and fills it. Call it in a transaction. */
export async function load(db: Database, backup: BackupFile, vault: Vault): Promise<void> {
  await migrate(db, backup.header.migrations)
  const tables = await describeTables(db)
  await withoutRules(db, tables, async () => {
    let insert: Insert | undefined
    for await (const entry of backup.entries(vault)) {
      if ('table' in entry) {
        insert = insertInto(tables, entry.table, entry.columns)
        // The backup has its own copy of any row that a migration adds.
        await sql`delete from ${sql.id(entry.table)}`.execute(db.query)
      } else if ('sequence' in entry) {
        await sql`select setval(${entry.sequence}::text, ${entry.value}::text::bigint)`.execute(
          db.query,
        )
      } else {
        if (!insert) throw new Error('it has rows of no table')
        await insert(entry.rows).execute(db.query)
      }
    }
  })
}

function insertInto(tables: Table[], table: string, columns: string[]): Insert {
  const known = tables.find(({ name }) => name === table)?.columns
  const values = columns.map((column, index) => {
    const type = known?.find(({ name }) => name === column)?.type
    if (type) return sql`(value ->> ${sql.lit(index)})::${sql.raw(type)}`
    throw new StartupError(
      `The backup has the column ${table}.${column}, which no migration makes.`,
    )
  })
  const names = sql.join(columns.map((column) => sql.id(column)))
  return (rows) => sql`insert into ${sql.id(table)} (${names}) overriding system value
    select ${sql.join(values)} from jsonb_array_elements(${`[${rows.join()}]`}::text::jsonb)`
}

/**
 * Lets rows arrive in any order, and untouched by triggers. Foreign keys come back afterwards,
 * which checks every row. Unlike `session_replication_role`, this needs no superuser.
 */
async function withoutRules(
  db: Database,
  tables: Table[],
  work: () => Promise<void>,
): Promise<void> {
  const own = sql`any (${tables.map(({ name }) => name)}::text[]::regclass[])`
  // In the order of their making, which is the order in which cascades fire.
  const { rows: rules } = await sql<{ off: string; back: string }>`
    select oid, format('alter table %s drop constraint %I', conrelid::regclass, conname) as off,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname,
        pg_get_constraintdef(oid)) as back
    from pg_constraint where contype = 'f' and conrelid = ${own}
    union all
    select oid, format('alter table %s disable trigger %I', tgrelid::regclass, tgname),
      format('alter table %s enable trigger %I', tgrelid::regclass, tgname)
    from pg_trigger where not tgisinternal and tgrelid = ${own}
    order by oid`.execute(db.query)
  for (const { off } of rules) await sql.raw(off).execute(db.query)
  await work()
  for (const { back } of rules) await sql.raw(back).execute(db.query)
}
