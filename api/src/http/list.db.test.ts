import { sql } from 'kysely'
import { expect } from 'vitest'
import { MOST_SORTED } from '../database/slice.ts'
import { hasTextLike } from '../features/activity/search.ts'
import { matchesSearch as addressesMatching } from '../features/ipam/search.ts'
import { matchesSearch as serversMatching } from '../features/servers/store.ts'
import { matchesSearch as usersMatching } from '../features/users/store.ts'
import { matchesSearch as deliveriesMatching } from '../features/webhooks/log.ts'
import { onPostgres, test } from '../testing/index.ts'
import { contains, paginate } from './list.ts'

const request = { url: '/' }
const NUMBERS = sql`(select id, nullif(id % 4, 0) as rest from generate_series(1, 23) as id)`.as(
  'rows',
)
const ORDERING = { columns: { rest: sql.ref('rest') }, fallback: 'rest', tieBreak: 'id' }

test('the pages of a list add up to it, from whichever end they are read', async ({ panel }) => {
  const { db } = panel.services
  const all = db.query.selectFrom(NUMBERS).selectAll()
  const filtered = all.where('id', '>', 0)
  for (const first of [null, sql`id > 20`]) {
    for (const sort of ['rest', '-rest']) {
      const idsOn = async (rows, page, per_page) => {
        const call = { query: { page, per_page, sort }, request }
        return (await paginate(db, rows, call, { ...ORDERING, first })).data.map(({ id }) => id)
      }
      const whole = await idsOn(all, 1, 50)
      expect(whole).toHaveLength(23)
      for (const [rows, size] of [1, 5, 12, 23].flatMap((each) => [
        [all, each],
        [filtered, each],
      ])) {
        const pages = Array.from({ length: Math.ceil(23 / size) + 1 }, (_, at) =>
          idsOn(rows, at + 1, size),
        )
        expect((await Promise.all(pages)).flat(), sort).toEqual(whole)
      }
    }
  }
})

test('the last page skips no rows', async ({ panel }) => {
  const { db } = panel.services
  const offsets = []
  const rows = db.query
    .selectFrom(NUMBERS)
    .selectAll()
    .withPlugin({
      transformQuery({ node }) {
        if (node.offset) offsets.push(node.offset.offset.value)
        return node
      },
      transformResult: async ({ result }) => result,
    })

  await paginate(db, rows, { query: { page: 5, per_page: 5, sort: null }, request }, ORDERING)

  expect(offsets).toEqual([0])
})

test('a filter with too many matches to sort is still counted whole', async ({ panel }) => {
  const { db } = panel.services
  const many = sql`(select generate_series(1, ${MOST_SORTED + 3}::int) as id)`.as('rows')
  const rows = db.query.selectFrom(many).selectAll().where('id', '>', 1)
  const call = { query: { page: 1, per_page: 1, sort: '-rest' }, request }

  const page = await paginate(db, rows, call, { ...ORDERING, columns: { rest: sql.ref('id') } })

  expect(page.meta.pagination.total).toBe(MOST_SORTED + 2)
  expect(page.data).toEqual([{ id: MOST_SORTED + 3 }])
})

test('a row that arrives after the count does not shift a late page', async ({ panel }) => {
  const { db } = panel.services
  await sql`create sequence counted start 22`.execute(db.query)
  const call = { query: { page: 4, per_page: 5, sort: null }, request }
  const ordering = {
    ...ORDERING,
    columns: { rest: sql.ref('id') },
    total: sql`(select nextval('counted'))`,
  }

  const page = await paginate(db, db.query.selectFrom(NUMBERS).selectAll(), call, ordering)

  expect(page.data.map(({ id }) => id)).toEqual([16, 17, 18, 19, 20])
})

test('a search does not match across two columns', async ({ panel }) => {
  const found = async (text) => {
    const holds = contains(text, sql`'web'`, sql`null`, sql`'ÜBER.example'`)
    return (await sql`select ${holds} as holds`.execute(panel.services.db.query)).rows[0].holds
  }
  expect(await Promise.all(['WEB', 'über.', 'webü', 'web ü', 'b.'].map(found))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ])
})

test('the log is searched alike by its index, and past the most texts that the index takes', async ({
  panel,
  admin,
}) => {
  await sql`insert into activity (event, summary, outcome, server_name)
    select 'test', 'Wrote page ' || page, 'success', 'Öltank ' || page % 2
    from generate_series(100, 399) as page`.execute(panel.services.db.query)
  const totalFor = async (text) => {
    const { body } = await admin.send(
      'GET',
      `/api/admin/activity?filter[*]=${encodeURIComponent(text)}`,
    )
    return body.meta.pagination.total
  }

  expect(await hasTextLike(panel.services.db, 'wrote page')).toBeNull()
  const totals = ['wrote page', 'PAGE 12', 'öltank 1', 'page 400'].map(totalFor)
  expect(await Promise.all(totals)).toEqual([300, 10, 150, 0])
})

test.runIf(onPostgres)(
  'each search of a big table is one that its index answers',
  async ({ panel }) => {
    const { db } = panel.services
    const searches = [
      ['servers', serversMatching('web-1'), 'servers_search'],
      ['servers', serversMatching('192.0.2.1'), 'servers_search'],
      ['users', usersMatching('example'), 'users_search'],
      ['addresses', addressesMatching('web-1'), 'addresses_search', 'servers_search'],
      ['addresses', addressesMatching('.113.20'), 'addresses_search'],
      ['addresses', addressesMatching('bc:24:11'), 'addresses_search'],
      ['activity', await hasTextLike(db, 'signed'), 'activity_texts'],
      ['webhook_deliveries', deliveriesMatching('web-1'), 'webhook_deliveries_search'],
    ] as const
    await db.transaction(async () => {
      // Or the planner would rightly read these small tables whole.
      await sql`set local enable_seqscan = off`.execute(db.query)
      await sql`set local enable_indexscan = off`.execute(db.query)
      for (const [table, search, ...indexes] of searches) {
        const explained = sql`explain select from ${sql.table(table)} where ${search}`
        const plan = JSON.stringify((await explained.execute(db.query)).rows)
        for (const index of indexes) expect(plan).toContain(`Index Scan on ${index}`)
      }
    })
  },
)
