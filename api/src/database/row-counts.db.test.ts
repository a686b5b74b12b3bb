import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { sql } from 'kysely'
import { expect } from 'vitest'
import { IN_STATE } from '../features/ipam/address-store.ts'
import { onPostgres, test } from '../testing/index.ts'
import type { Database } from './database.ts'
import { foldRowCounts, rowCount } from './row-counts.ts'

const run = async (db: Database, statement) => (await statement.execute(db.query)).rows

/** In one statement, since the panel's own work goes on. */
async function differences(db: Database) {
  const states = Object.entries(IN_STATE).map(
    ([state, holds]) =>
      sql`select 'addresses', pool_id, ${state}::text from addresses where ${holds}`,
  )
  return run(
    db,
    sql`select kind, owner, label, sum(amount) from (
      select * from row_counts
      union all select *, -1 from (
        ${sql.join(states, sql` union all `)}
        union all select 'activity', 0, event from activity
        union all select 'activity_text', 0, text from activity,
          unnest(array[event, summary, actor_name, server_name, token_name]) as text
          where text is not null
        union all select 'operations', 0, '' from operations
        union all select 'servers', coalesce(plan_id, 0), '' from servers
        union all select 'deliveries', webhook_id, '' from webhook_deliveries
      ) as real
      union all select 'allocation', node_id, 'servers', -1 from servers
      union all select 'allocation', nodes.id, label, -amount
        from servers join nodes on nodes.id in (node_id, moving_to),
          lateral (values ('memory', servers.memory), ('disk', servers.disk)) as sizes (label, amount)
    ) as both_sides group by kind, owner, label having sum(amount) <> 0`,
  )
}

test('counts stay exact through any writes, cascades, rollbacks and folds', async ({
  panel,
  admin,
  site,
}) => {
  const { db } = panel.services
  const server = await site.install()
  const some = (n: number) => sql`id % 3 = ${n % 3}`
  const spare = sql`server_id is null and pool_id <> ${site.pool.id}`
  const writes = [
    (n) => sql`with pool as (insert into address_pools (name) values ('Counted') returning id)
      insert into addresses (pool_id, address, prefix, gateway)
      select id, '10.9.0.1'::inet + step, 24, '10.9.0.1' from pool, generate_series(1, ${n}::int) as step`,
    (n) =>
      sql`update addresses set reserved_note = 'Kept', releasing_from = null where ${spare} and ${some(n)}`,
    (n) => sql`update addresses set reserved_note = null, releasing_from = ${server.internal_id}
      where ${spare} and ${some(n)}`,
    (n) => sql`delete from addresses where ${spare} and ${some(n)}`,
    (n) => sql`delete from address_pools where name = 'Counted' and ${some(n)}`,
    (n) => sql`insert into activity (event, summary, outcome, token_name)
      select 'event.' || step % 2, 'Did ' || step, 'success', 'Did 1' from generate_series(1, ${n}::int) as step`,
    (n) => sql`delete from activity where ${some(n)}`,
    (n) => sql`with hook as (
        insert into webhooks (url, sealed_secret, state) values ('http://127.0.0.1/', '', 'disabled') returning id)
      insert into webhook_deliveries (webhook_id, message_id, event, payload, state)
      select id, step, 'ping', '{}', 'succeeded' from hook, generate_series(1, ${n}::int) as step`,
    (n) => sql`with plan as (
        insert into plans (name, cpu, memory, disk) values (gen_random_uuid(), 1, 1, 1) returning id)
      update servers set plan_id = (select id from plan where ${some(n)})`,
    (n) => sql`update servers set memory = memory + ${n}, disk = disk - ${n}`,
    (n) => sql`delete from webhooks where ${some(n)}`,
  ]
  const step = fc.record({
    write: fc.constantFrom(...writes),
    n: fc.integer({ min: 0, max: 9 }),
    ending: fc.constantFrom('commit', 'fold', 'roll back'),
  })
  const property = fc.asyncProperty(step, async ({ write, n, ending }) => {
    const done = db.transaction(async () => {
      await run(db, write(n))
      if (ending === 'roll back') throw new RangeError(ending)
    })
    await (ending === 'roll back' ? expect(done).rejects.toThrow(RangeError) : done)
    if (ending === 'fold') await foldRowCounts(db)
    expect(await differences(db)).toEqual([])
  })
  await fc.assert(property, seeded(80))

  const move = db.transaction(async () => {
    const target = sql`select (jsonb_populate_record(nodes, '{"id": 99, "name": "b", "name_in_cluster": "b"}')).* from nodes`
    await run(db, sql`insert into nodes overriding system value ${target}`)
    await run(db, sql`update servers set moving_to = 99`)
    expect(await differences(db)).toEqual([])
    throw new RangeError('The watcher must not meet that node.')
  })
  await expect(move).rejects.toThrow(RangeError)

  await run(db, sql`delete from webhooks`)
  await admin.ok('DELETE', `/api/admin/servers/${server.uuid}?no_purge=1`)
  await foldRowCounts(db)
  expect(await differences(db)).toEqual([])
  const left = sql`select kind from row_counts group by kind, owner, label
    having count(*) > 1 or sum(amount) = 0`
  expect(await run(db, left)).toEqual([])
})

test.runIf(onPostgres)(
  'an open transaction holds up no other writer, and no fold',
  async ({ panel }) => {
    const { db } = panel.services
    const log = sql`insert into activity (event, summary, outcome) values ('held', 'Held', 'success')`
    const count = sql`select ${rowCount('activity', { label: 'held' })} as count`
    let commit
    let logged
    const hasLogged = new Promise((resolve) => (logged = resolve))
    const held = db.transaction(async () => {
      await run(db, log)
      await new Promise((resolve) => logged((commit = resolve)))
    })
    await hasLogged

    await run(db, log)
    await run(db, log)
    await foldRowCounts(db)
    expect(await run(db, count)).toEqual([{ count: 2 }])
    commit()
    await held
    expect(await run(db, count)).toEqual([{ count: 3 }])
  },
)
