import { sql } from 'kysely'
import { describeTables, inBatches } from '../database/catalog.ts'
import { type Database, json } from '../database/database.ts'
import { StartupError } from '../startup-error.ts'
import type { Vault } from './vault.ts'

/** By its name, so that it holds for the schema of any release. */
export function isSealedColumn(name: string): boolean {
  return name.startsWith('sealed_') || name === 'key_check'
}

/** Moves every secret from one key to another, and gives their number. Call it in a transaction. */
export async function reseal(db: Database, from: Vault, to: Vault): Promise<number> {
  let count = 0
  for (const table of await describeTables(db)) {
    for (const { name } of table.columns.filter((column) => isSealedColumn(column.name))) {
      count += await resealColumn(db, table.name, name, (sealed) => {
        if (from.opens(sealed)) return to.seal(from.open(sealed))
        throw new StartupError(
          `A secret in ${table.name}.${name} is damaged, or has another key. Nothing was changed.\n` +
            'Set that secret again, or remove its record.',
        )
      })
    }
  }
  return count
}

async function resealColumn(
  db: Database,
  tableName: string,
  columnName: string,
  convert: (sealed: string) => string,
): Promise<number> {
  const [table, column] = [sql.id(tableName), sql.id(columnName)]
  const secrets = sql<{ place: string; sealed: string }>`
    select ctid::text as place, ${column} as sealed from ${table} where ${column} is not null`
  let count = 0
  for await (const batch of inBatches(db, secrets)) {
    const converted = batch.map(({ place, sealed }) => ({ place, sealed: convert(sealed) }))
    await sql`update ${table} set ${column} = converted.sealed
      from jsonb_to_recordset(${json(converted)}) as converted (place tid, sealed text)
      where ${table}.ctid = converted.place`.execute(db.query)
    count += batch.length
  }
  return count
}
