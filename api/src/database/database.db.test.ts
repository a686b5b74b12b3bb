import fs from 'node:fs'
import { sql } from 'kysely'
import { pino } from 'pino'
import { expect, onTestFinished, vi } from 'vitest'
import { readConfig } from '../config.ts'
import { announce, CHANGES_CHANNEL } from '../features/events/changes.ts'
import { makeStorage, onPostgres, test } from '../testing/index.ts'
import { compiledOnce } from './compiled.ts'
import { openDatabase } from './open.ts'

const log = pino({ level: 'silent' })

async function open() {
  const storage = await makeStorage()
  const db = await openDatabase(readConfig(storage.env), log)
  onTestFinished(() => db.close().finally(() => storage.remove()))
  const add = (short_code: string) =>
    db.query.insertInto('locations').values({ short_code }).execute()
  return { db, add }
}

test('a rollback takes its own writes and announcements with it, and nobody else’s', async () => {
  const { db, add } = await open()
  const heard: string[] = []
  await db.backend.listen(CHANGES_CHANNEL, {
    onMessage: (payload) => heard.push(payload),
    onGap() {},
  })

  const doomed = db.transaction(async () => {
    await db.transaction(() => add('doomed'))
    await announce(db, { resource: 'location' })
    throw new Error('changed my mind')
  })
  const results = await Promise.allSettled([
    doomed,
    add('beside'),
    announce(db, { resource: 'node' }),
  ])

  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled'])
  expect(await db.query.selectFrom('locations').select('short_code').execute()).toEqual([
    { short_code: 'beside' },
  ])
  await expect.poll(() => heard).toEqual(['{"resource":"node"}'])
})

test('a failed attempt takes its announcements with it, and the others are sent in order', async () => {
  const { db } = await open()
  const heard: string[] = []
  await db.backend.listen('news', { onMessage: (payload) => heard.push(payload), onGap() {} })

  await db.transaction(async () => {
    await db.notify('news', ['before'])
    const doomed = db.attempt(async () => {
      await db.notify('news', ['undone'])
      throw new Error('changed my mind')
    })
    await expect(doomed).rejects.toThrow('changed my mind')
    await db.attempt(() => db.notify('news', ['after', 'last']))
  })

  await expect.poll(() => heard).toEqual(['before', 'after', 'last'])
})

test('a query that is repeated follows the schema, survives errors, and keeps nothing for ever', async () => {
  const { db, add } = await open()
  const rowsOf = async (text: string) => (await sql.raw(text).execute(db.query)).rows
  const first = () => db.query.selectFrom('locations').selectAll().executeTakeFirst()
  await add('one')
  await expect(add('one')).rejects.toMatchObject({ code: '23505' })
  await expect(rowsOf('selec')).rejects.toMatchObject({ code: '42601' })
  await add('two')
  expect(await first()).not.toHaveProperty('floor')

  const undone = db.transaction(async () => {
    await rowsOf('alter table locations add floor integer default 2')
    expect(await first()).toMatchObject({ floor: 2 })
    throw new Error('changed my mind')
  })
  await expect(undone).rejects.toThrow('changed my mind')
  expect(await first()).not.toHaveProperty('floor')

  await rowsOf('alter table locations add floor integer default 3')
  for (let n = 0; n < 250; n++) expect(await first()).toMatchObject({ floor: 3 })

  for (let n = 0; n < 1100; n++) expect(await rowsOf(`select ${n} as n`)).toEqual([{ n }])
  const [kept] = await rowsOf('select count(*) from pg_prepared_statements')
  expect(kept.count).toBeLessThanOrEqual(1000)

  const ids = Array.from({ length: 500 }, (_, id) => id)
  await db.query.selectFrom('locations').select('id').where('id', 'in', ids).execute()
  const long = 'select name from pg_prepared_statements where cardinality(parameter_types) = 500'
  expect(await rowsOf(long)).toEqual([])
})

if (onPostgres) {
  test('listening resumes, and reports the gap, after the server drops its connections', async () => {
    const { db } = await open()
    let gaps = 0
    await db.backend.listen('anything', { onMessage() {}, onGap: () => gaps++ })
    await sql`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`.execute(db.query)
    await expect.poll(() => gaps).toBe(1)
  })
} else {
  test('a commit is flushed to disk', async () => {
    const { add } = await open()
    const fsync = vi.spyOn(fs, 'fsyncSync')
    onTestFinished(() => fsync.mockRestore())
    await add('durable')
    expect(fsync).toHaveBeenCalled()
  })

  test('upkeep tells the planner how large the tables are', async () => {
    const { db, add } = await open()
    await add('counted')
    await db.backend.maintain()
    const size = sql`select reltuples from pg_class where relname = 'locations'`
    expect((await size.execute(db.query)).rows).toEqual([{ reltuples: 1 }])
  })
}

test('a repeated statement is prepared once, and survives a change of its table', async () => {
  const { db, add } = await open()
  await add('kept')
  await db.transaction(async () => {
    const read = async () => (await db.query.selectFrom('locations').selectAll().execute())[0]
    for (let turn = 0; turn < 3; turn++) expect(await read()).toMatchObject({ short_code: 'kept' })
    const prepared = sql`select from pg_prepared_statements where statement = 'select * from "locations"'`
    expect((await prepared.execute(db.query)).rows).toHaveLength(1)

    await sql`alter table locations add column floor int default 2`.execute(db.query)
    for (let turn = 0; turn < 3; turn++) expect(await read()).toMatchObject({ floor: 2 })
  })
})

test('a query that is built once takes each value, in the transaction of its caller', async () => {
  const { db, add } = await open()
  const named = compiledOnce((own, code: string) =>
    own.query
      .selectFrom('locations')
      .select('short_code')
      .where('short_code', 'in', [code, 'fixed']),
  )
  await add('first')
  expect(await named(db, 'first')).toEqual([{ short_code: 'first' }])
  await db.transaction(async () => {
    await add('second')
    expect(await named(db, 'second')).toEqual([{ short_code: 'second' }])
  })
})
