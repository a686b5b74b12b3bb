/** Only PostgreSQL runs these requests side by side. The embedded database takes them in turn. */

import { EventEmitter, once } from 'node:events'
import { GIB } from '@berth/contracts'
import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import { Lease, LeaseLost } from '../../jobs/lease.ts'
import { startTestNode } from '../../simulator/testing/index.ts'
import { addSite, onPostgres, test } from '../../testing/index.ts'
import { placeInCluster } from '../nodes/clusters.ts'
import { lockNode } from '../nodes/store.ts'
import { lockServer, serverRow } from './store.ts'
import { beginSuspension } from './suspension.ts'

const SERVERS = '/api/admin/servers'
const buildPath = ({ id }) => `${SERVERS}/${id}/settings/build`

function twenty<T>(make: (index: number) => Promise<T>) {
  return Promise.all(Array.from({ length: 20 }, (_, index) => make(index)))
}

/** How many replies succeeded, and how many were refused for each field. */
function tally(replies) {
  const counts = {}
  for (const { status, body } of replies) {
    const outcome = status === 422 ? Object.keys(body.errors).join() : status
    counts[outcome] = (counts[outcome] ?? 0) + 1
  }
  return counts
}

test('twenty simultaneous creates share no address or VMID, and stay within capacity', async ({
  admin,
  site,
}) => {
  await admin.ok('PUT', site.nodePath, { ...site.fields, memory: 8 * GIB, memory_overallocate: 50 })
  await admin.ok('POST', `${site.poolPath}/addresses`, {
    is_bulk_action: true,
    starting_address: '192.0.2.15',
    ending_address: '192.0.2.40',
    cidr: 24,
    gateway: '192.0.2.1',
  })
  // The installs are not what is tested, and would only slow it down.
  site.simulated.faults.hang(/\/config$/)

  const replies = await twenty(() => admin.send('POST', SERVERS, site.order()))

  expect(tally(replies)).toEqual({ 200: 12, 'limits.memory': 8 })
  const stored = await admin.get(`${SERVERS}?filter[node_id]=${site.node.id}`)
  const addresses = stored.flatMap(({ limits }) => limits.addresses.ipv4.map(({ id }) => id))
  expect(new Set(addresses).size).toBe(12)
  expect(new Set(stored.map(({ vmid }) => vmid)).size).toBe(12)
  expect(await admin.get(site.nodePath)).toMatchObject({ memory_allocated: 12 * GIB })
  expect(await site.freeAddresses()).toHaveLength(31 - 12)
})

test('resizes and creates that race for the last room take no more than there is', async ({
  admin,
  site,
}) => {
  site.simulated.faults.hang(/\/config$/)
  const order = site.order({ limits: { ipv4_count: 0 } })
  const servers = []
  while (servers.length < 13) servers.push(await admin.ok('POST', SERVERS, order))

  // Each asks for one of the three GiB that are left.
  const replies = await twenty((index) =>
    index < 13
      ? admin.send('PATCH', buildPath(servers[index]), { memory: 2 * GIB })
      : admin.send('POST', SERVERS, order),
  )

  const { 200: granted, memory = 0, 'limits.memory': creates = 0 } = tally(replies)
  expect([granted, memory + creates]).toEqual([3, 17])
  expect(await admin.get(site.nodePath)).toMatchObject({ memory_allocated: 16 * GIB })
})

test('builds and creates on two nodes that share a pool never get the same address', async ({
  admin,
  site,
}) => {
  const simulated = await startTestNode()
  onTestFinished(() => simulated.close())
  const second = await addSite(admin, simulated)
  await admin.ok('PUT', second.poolPath, { name: second.pool.name, node_ids: [] })
  const node_ids = [site.node.id, second.node.id]
  await admin.ok('PUT', site.poolPath, { name: site.pool.name, node_ids })
  for (const node of [site.simulated, simulated]) node.faults.hang(/\/config$/)

  const orderOn = (index: number, ipv4_count: number) =>
    (index % 2 ? site : second).order({ limits: { ipv4_count } })
  const servers = []
  while (servers.length < 10)
    servers.push(await admin.ok('POST', SERVERS, orderOn(servers.length, 0)))

  const replies = await twenty((index) =>
    index < 10
      ? admin.send('PATCH', buildPath(servers[index]), { ipv4_count: 1 })
      : admin.send('POST', SERVERS, orderOn(index, 1)),
  )

  const { 200: granted, ipv4_count: builds = 0, 'limits.ipv4_count': creates = 0 } = tally(replies)
  expect([granted, builds + creates]).toEqual([5, 15])
  const holders = await admin.get(`${SERVERS}?filter[address_pool_id]=${site.pool.id}`)
  expect(new Set(holders.map(({ host_address }) => host_address)).size).toBe(5)
})

test('a worker whose turn was given to another saves nothing', async ({ panel, site }) => {
  const { db } = panel.services
  site.simulated.faults.hang(/\/config$/)
  const { internal_id: id } = await site.create()
  const nextTurn = db.query
    .updateTable('operations')
    .set({ turn: sql`turn + 1`, turn_taken: false })
    .where('server_id', '=', id)
    .returning(['id as operationId', 'turn'])
  const lease = await Lease.take(panel.services, await nextTurn.executeTakeFirstOrThrow())
  await lease.save({}, { name: 'in time' })

  await nextTurn.execute()

  await expect(lease.save({}, { name: 'too late' })).rejects.toThrow(LeaseLost)
  expect(await serverRow(db, id)).toMatchObject({ name: 'in time' })
})

if (onPostgres) {
  test('three orders wait at a lock, and those that wait too long behind them make nothing', async ({
    panel,
    admin,
    site,
    hurry,
  }) => {
    const { db } = panel.services
    site.simulated.faults.hang(/\/config$/)
    hurry({ orderLine: 100 })
    const door = new EventEmitter()
    const locked = once(door, 'locked')
    const holding = db.transaction(async () => {
      await lockNode(db, site.node.id)
      door.emit('locked')
      await once(door, 'unlock')
    })
    await locked
    onTestFinished(() => void door.emit('unlock'))

    const replies = []
    const orders = twenty(async () => replies.push(await admin.send('POST', SERVERS, site.order())))
    await expect.poll(() => tally(replies)).toEqual({ 503: 17 })
    door.emit('unlock')
    await Promise.all([orders, holding])
    hurry({ orderLine: 60_000 })
    // It is in line behind those that were refused.
    await site.create()

    expect(replies[0].body.code).toBe('too_many_orders')
    expect(tally(replies)).toEqual({ 503: 17, 200: 3 })
    expect(await admin.get(`${SERVERS}?filter[node_id]=${site.node.id}`)).toHaveLength(4)
  })

  test('a node that joins a cluster waits for a change to one of its servers', async ({
    panel,
    site,
  }) => {
    const { db } = panel.services
    site.simulated.faults.hang()
    const { internal_id: id } = await site.create()
    const blocked = sql`select from pg_locks
      where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))
        and pid in (select pid from pg_locks where relation = 'clusters'::regclass)`

    let join = () => {}
    const joined = new Promise<void>((resolve) => (join = resolve)).then(() =>
      db.transaction(async () => {
        const node = await lockNode(db, site.node.id)
        return placeInCluster(db, node!, { key: 'key', name: 'name' }, ['simulated', 'second'])
      }),
    )
    const suspended = db.transaction(async () => {
      const server = await lockServer(db, id)
      join()
      while ((await blocked.execute(db.query)).rows.length === 0);
      await beginSuspension(db, null, server!)
    })
    expect(await Promise.all([joined, suspended])).toEqual([true, undefined])
  })
}
