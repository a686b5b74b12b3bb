import { sql } from 'kysely'
import { expect, test } from 'vitest'
import type { Database } from '../database/database.ts'
import { MIGRATIONS } from '../database/migrations/index.ts'
import { allTables, LEDGER, ownTables } from '../database/schema.ts'
import { ownStorage } from '../testing/index.ts'
import { filledStorage, fixtures, inDatabase } from './testing/index.ts'
import { expectReadable } from './testing/read-fixture.ts'

async function schemaOf(db: Database) {
  const { rows } = await sql<{ line: string }>`
    select concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid)) as line
      from pg_constraint where connamespace = 'public'::regnamespace
    union all select indexdef from pg_indexes where schemaname = 'public'
    union all select concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default)
      from information_schema.columns where table_schema = 'public'
    order by 1`.execute(db.query)
  return rows.map(({ line }) => line)
}

test.for(fixtures())('$name opens in this release', async (fixture) => {
  const storage = await filledStorage(fixture)
  await expectReadable(storage, fixture)
  const { env: fresh } = await ownStorage()
  expect(await inDatabase(storage.env, schemaOf)).toEqual(await inDatabase(fresh, schemaOf))
})

test('the first release that could be backed up has a fixture, and none names a lost migration', () => {
  const names = fixtures().map(({ name }) => name.replace('.backup', ''))
  expect(names[0]).toBe('0028-samples')
  expect(Object.keys(MIGRATIONS)).toEqual(expect.arrayContaining(names))
})

test('a backup knows every table that the migrations make', async () => {
  await inDatabase((await ownStorage()).env, async (db) => {
    expect(await ownTables(db)).toEqual((await allTables(db)).filter((name) => name !== LEDGER))
  })
})
