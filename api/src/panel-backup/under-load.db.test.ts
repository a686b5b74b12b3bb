import { existsSync } from 'node:fs'
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import { backup } from '../commands/backup.ts'
import { restore } from '../commands/restore.ts'
import {
  addSite,
  ADMIN,
  onPostgres,
  ownStorage,
  signIn,
  startTestPanel,
  test,
  type TestPanel,
  unique,
} from '../testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import { addMigration, contentsOf, inDatabase, run } from './testing/index.ts'

/** Kinds of column and rule that Berth may have one day, in tables that no code of its own names. */
const ODD_TABLES = [
  `create table odd_values (
    id bigint generated always as identity (start 9007199254740993) primary key,
    at timestamptz, span interval, bytes bytea, words text[], data jsonb, net inet, ratio float8,
    "odd ""name" text, size integer generated always as (length(bytes)) stored, twin_id integer)`,
  'create table odd_twins (id integer primary key, value_id bigint references odd_values)',
  'alter table odd_values add foreign key (twin_id) references odd_twins',
  'insert into odd_twins values (1, null)',
]

const ODD_ROWS = [
  String.raw`insert into odd_values (at, span, bytes, words, data, net, ratio, "odd ""name", twin_id) values
    ('2026-03-29 01:59:59.999999+01', '-1 day -0.000001 seconds', '\x00ff0a', '{"a,b",NULL,"NULL",""}',
      '{"n": 12345678901234567890.10}', '2001:db8::1/64', 0.1::float8 + 0.2, E'\\N\t\r\n"🚢\u2028', 1),
    ('infinity', null, '', '{}', 'null', '192.0.2.1', 'NaN', '', null)`,
  'insert into odd_values (ratio) select n / 7.0 from generate_series(1, 1998) as n',
  'update odd_twins set value_id = 9007199254740993',
]

/** Nothing writes to these during the test, and a restore's pause leaves them alone. */
const AT_REST = ['odd_values', 'odd_twins', 'installation', 'users', 'templates', 'addresses']

/** Gives the locations that the panel had acknowledged before the backup began. */
async function backUpUnderLoad(panel: TestPanel, env: object, file: string) {
  const admin = await signIn(panel.url, ADMIN)
  const acknowledged: string[] = []
  let isLoaded = true
  const writers = [1, 2, 3, 4].map(async () => {
    while (isLoaded) {
      const added = await admin.ok('POST', '/api/admin/locations', { short_code: unique('load') })
      acknowledged.push(added.short_code)
    }
  })
  await expect.poll(() => acknowledged.length, { interval: 10 }).toBeGreaterThan(8)
  const before = [...acknowledged]
  await run(backup, env, file).finally(() => (isLoaded = false))
  await Promise.all(writers)
  expect((await stat(file)).mode & 0o777).toBe(0o600)
  return before
}

async function expectWhole(db, original: Record<string, string[]>, locations: string[]) {
  const restored = await contentsOf(db)
  for (const table of AT_REST) expect(restored[table], table).toEqual(original[table])
  const codes = await db.query.selectFrom('locations').select('short_code').execute()
  expect(codes.map(({ short_code }) => short_code)).toEqual(expect.arrayContaining(locations))
  // Each was added in one transaction with its entry, and the two tables are read far apart.
  const entries = restored.activity.filter((row) => row.includes('location.create'))
  expect(entries).toHaveLength(codes.length)
  const next = sql`select nextval('odd_values_id_seq') > max(id) as is_new from odd_values`
  expect((await next.execute(db.query)).rows).toEqual([{ is_new: true }])
}

test('a backup taken under load restores whole, between any two databases', {
  timeout: 240_000,
}, async ({ simulated }) => {
  addMigration('9999-odd-tables', ...ODD_TABLES)
  const folder = ownFolder()
  const [first, second] = [join(folder, 'first.backup'), join(folder, 'second.backup')]

  const source = await ownStorage()
  // Such settings would round floats, and flip the sign of a part of the interval.
  const rounding = 'options=-cextra_float_digits%3D-3%20-cintervalstyle%3Dsql_standard'
  const { BERTH_DATABASE_URL: url } = source.env
  const sourceEnv = {
    ...source.env,
    ...(url && { BERTH_DATABASE_URL: `${url}${url.includes('?') ? '&' : '?'}${rounding}` }),
  }
  let panel = await startTestPanel(source)
  onTestFinished(() => panel.stop())
  for (const statement of ODD_ROWS) await sql.raw(statement).execute(panel.services.db.query)
  const site = await addSite(await signIn(panel.url, ADMIN), simulated)
  const clone = simulated.faults.holdNextTask('qmclone')
  await site.create()
  await clone.started
  const original = await contentsOf(panel.services.db)
  expect(original.odd_values).toHaveLength(2000)
  let locations = await backUpUnderLoad(panel, sourceEnv, first)
  await panel.stop()

  // Too long for a socket's address, and with what a killed panel leaves behind.
  const embedded = { BERTH_DATA_DIR: join(folder, 'long-'.repeat(25)) }
  const socket = join(embedded.BERTH_DATA_DIR, 'panel.sock')
  await mkdir(embedded.BERTH_DATA_DIR)
  await writeFile(socket, '')
  const keyFile = join(source.env.BERTH_DATA_DIR, 'secret.key')
  expect(await run(restore, embedded, first, { keyFile })).toContain('key is now this panel')
  panel = await startTestPanel({ ...source, env: embedded }, { role: 'api' })
  const { db } = panel.services
  await expectWhole(db, original, locations)
  expect(await db.query.selectFrom('operations').select('state').execute()).toEqual([
    { state: 'failed' },
  ])
  const unpaused = await db.query.deleteFrom('recovery').executeTakeFirst()
  expect(unpaused.numDeletedRows).toBe(1n)

  expect((await stat(socket)).mode & 0o777).toBe(0o600)
  locations = await backUpUnderLoad(panel, embedded, second)
  await expect(run(restore, embedded, second, { replace: true })).rejects.toThrow('Stop the panel')
  await panel.stop()
  expect(existsSync(socket)).toBe(false)

  await run(restore, embedded, second, { replace: true })
  // As if another had been killed halfway.
  await mkdir(join(embedded.BERTH_DATA_DIR, 'database.new/base'), { recursive: true })
  await inDatabase(embedded, (restored) => expectWhole(restored, original, locations))
  const databases = (await readdir(embedded.BERTH_DATA_DIR)).filter((name) =>
    name.startsWith('database'),
  )
  expect(databases.toSorted()).toEqual(['database', 'database.lock'])

  if (!onPostgres) return
  const { env: postgres } = await ownStorage({ bare: true })
  await run(restore, postgres, second, { keyFile })
  await inDatabase(postgres, (restored) => expectWhole(restored, original, locations))
})
