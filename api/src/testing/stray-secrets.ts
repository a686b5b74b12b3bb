import { sql } from 'kysely'
import { describeTables } from '../database/catalog.ts'
import type { Database } from '../database/database.ts'
import { isSealedColumn } from '../installation/reseal.ts'

/** The columns with sealed values that a change of key would miss, and so lose. */
export async function straySecrets(db: Database) {
  const searches = (await describeTables(db)).flatMap(({ name: table, columns }) =>
    columns
      .filter(({ name, type }) => /^(text|json|char)/.test(type) && !isSealedColumn(name))
      .map(
        ({ name }) => sql`(select ${sql.lit(`${table}.${name}`)} as place from ${sql.id(table)}
          where ${sql.id(name)}::text ~ 'v1:[A-Za-z0-9+/]{38}' limit 1)`,
      ),
  )
  const all = sql<{ place: string }>`${sql.join(searches, sql` union all `)}`
  return (await all.execute(db.query)).rows.map(({ place }) => place)
}
