import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'

export type Rewind = () => Promise<void>

/** Gives a function that saves every table, which costs far less than installing a server again. */
export async function checkpointsOf(db: Database): Promise<() => Promise<Rewind>> {
  const { rows: tables } = await sql<{ name: string; columns: string }>`
    select table_name::text as name, string_agg(quote_ident(column_name), ', ') as columns
    from information_schema.columns join information_schema.tables using (table_schema, table_name)
    where table_schema = 'public' and table_type = 'BASE TABLE' and is_generated = 'NEVER'
    group by table_name`.execute(db.query)

  const contents = tables.map(
    ({ name }) => `(select coalesce(jsonb_agg(t), '[]')::text from "${name}" t) as "${name}"`,
  )
  const everything = sql.raw<Record<string, string>>(`select ${contents.join(', ')}`)
  const read = async () => (await everything.execute(db.query)).rows[0]

  return async () => {
    const saved = await read()
    return () =>
      db.transaction(async () => {
        const present = await read()
        // Turns foreign keys and triggers off, so that the order does not matter.
        await sql`set local session_replication_role = replica`.execute(db.query)
        for (const { name, columns } of tables) {
          if (present[name] === saved[name]) continue
          const [table, list] = [sql.table(name), sql.raw(columns)]
          await sql`delete from ${table}`.execute(db.query)
          await sql`
            insert into ${table} (${list}) overriding system value
            select ${list} from jsonb_populate_recordset(null::${table}, ${saved[name]}::text::jsonb)
          `.execute(db.query)
        }
      })
  }
}
