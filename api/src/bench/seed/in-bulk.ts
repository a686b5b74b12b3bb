import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'

/** Takes the tables' indexes and foreign keys off for the load: made afterwards, they cost far less. */
export async function inBulk(
  db: Database,
  tables: string[],
  load: () => Promise<void>,
): Promise<void> {
  const { rows } = await sql<{ drop: string; make: string }>`
    select format('drop index %s', indexrelid::regclass) as drop, pg_get_indexdef(indexrelid) as make
    from pg_index where indrelid = any(${tables}::regclass[]) and not (indisunique or indisexclusion)
    union all
    select format('alter table %s drop constraint %I', conrelid::regclass, conname),
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    from pg_constraint where conrelid = any(${tables}::regclass[]) and contype = 'f'
  `.execute(db.query)
  for (const { drop } of rows) await sql.raw(drop).execute(db.query)
  await load()
  await sql`set constraints all immediate`.execute(db.query)
  for (const { make } of rows) await sql.raw(make).execute(db.query)
}
