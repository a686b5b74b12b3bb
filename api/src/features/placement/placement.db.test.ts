import { GIB } from '@berth/contracts'
import { sql } from 'kysely'
import { expect } from 'vitest'
import { startTestNode } from '../../simulator/testing/index.ts'
import {
  addSite,
  addToken,
  onPostgres,
  removeSite,
  type Site,
  test as base,
  unique,
} from '../../testing/index.ts'

const SERVERS = '/api/admin/servers'

/** `second` is another node in the location of `site`, with a pool and a "Debian 13" of its own. */
const test = base.extend<{ second: Site }>({
  second: async ({ panel, admin, site }, provide) => {
    const simulated = await startTestNode()
    const second = await addSite(admin, simulated)
    second.fields.location_id = site.location.id
    await admin.ok('PUT', second.nodePath, second.fields)
    await provide(second)
    await removeSite(panel, admin, second.node.id)
    await simulated.close()
  },
})

function inLocation(site: Site, changes = {}) {
  return site.order({ node_id: undefined, location_id: site.location.id, ...changes })
}

/** No order may wait for a node, so from here on none answers. */
function hang(...sites: Site[]) {
  for (const { simulated } of sites) simulated.faults.hang()
}

test('an order goes to the node with the most free memory, and gets that node’s template', async ({
  admin,
  site,
  second,
}) => {
  await admin.ok('PUT', second.nodePath, { ...second.fields, memory_overallocate: 10 })
  hang(site, second)
  const { client } = await addToken(admin)
  const order = (changes) =>
    client.ok('POST', '/api/application/servers', inLocation(site, changes))

  const first = await order({ limits: { memory: 2 * GIB, ipv4_count: null, address_ids: [] } })
  expect(first).toMatchObject({
    node_id: second.node.id,
    host_address: '192.0.2.10',
    image: { name: 'Debian 13' },
  })
  expect(await order({ node_id: null, limits: { ipv4_count: 0 } })).toMatchObject({
    node_id: site.node.id,
    host_address: null,
  })
  // The second node is the emptiest again, but each of these rules it out.
  await order({ node_id: site.node.id, location_id: 'ignored', limits: { memory: 2 * GIB } })
  const [address] = await admin.get(`${site.poolPath}/addresses?filter[state]=free`)
  for (const changes of [
    { limits: { address_ids: [address.id], ipv4_count: null } },
    { vmid: first.vmid },
  ]) {
    expect((await order(changes)).node_id).toBe(site.node.id)
  }
})

test('nodes are sorted by the share of their capacity that is allocated', async ({
  admin,
  site,
  second,
}) => {
  await admin.ok('PUT', second.nodePath, { ...second.fields, memory_overallocate: 200 })
  hang(site, second)
  await site.create({ limits: { memory: GIB, disk: 10 * GIB } })
  await second.create({ limits: { memory: 2 * GIB, disk: 20 * GIB } })
  const sorted = async (sort: string) =>
    (await admin.get(`/api/admin/nodes?filter[location_id]=${site.location.id}&sort=${sort}`)).map(
      ({ id }) => id,
    )
  expect(await sorted('memory_share')).toEqual([second.node.id, site.node.id])
  expect(await sorted('-disk_share')).toEqual([second.node.id, site.node.id])
})

test('a refusal and the stock give each node’s reason', async ({ admin, site, second }) => {
  const locationPath = `/api/admin/locations/${site.location.id}`
  const addPlan = (memory: number) =>
    admin.ok('POST', '/api/admin/plans', {
      name: unique('plan'),
      limits: { cpu: 1, memory, disk: 20 * GIB },
    })
  const [small, huge] = [await addPlan(GIB), await addPlan(17 * GIB)]
  const rare = await admin.ok('POST', `${second.groupPath}/templates`, {
    name: 'Rare',
    vmid: second.template.vmid,
    hidden: true,
  })
  const ids = [site.node.id, second.node.id]
  expect(await admin.get(`${locationPath}/templates`)).toMatchObject([
    { uuid: site.template.uuid, group: 'Debian', name: 'Debian 13', hidden: false, node_ids: ids },
    { uuid: rare.uuid, name: 'Rare', hidden: true, node_ids: [second.node.id] },
  ])
  expect(await admin.get(`${locationPath}/stock`)).toMatchObject([
    { plan_id: small.id, in_stock: true, nodes: [{ obstacle: null }, { obstacle: null }] },
    { plan_id: huge.id, in_stock: false },
  ])

  await second.simulated.close()
  await second.health('offline')
  const reasons = [
    `${site.node.name} has no such template.`,
    `${second.node.name} cannot be reached.`,
  ]
  expect(
    await admin.get(`${locationPath}/stock?filter[plan_id]=${small.id}&template_uuid=${rare.uuid}`),
  ).toMatchObject([{ in_stock: false, nodes: reasons.map((obstacle) => ({ obstacle })) }])

  const refused = await admin.send('POST', SERVERS, inLocation(site, { template_uuid: rare.uuid }))
  expect(refused).toMatchObject({ status: 422, body: { code: 'no_node_fits' } })
  expect(refused.body.errors).toEqual({
    location_id: [`No node in ${site.location.short_code} can take this server.`],
    [`nodes.${site.node.id}`]: [reasons[0]],
    [`nodes.${second.node.id}`]: [reasons[1]],
  })
  for (const reason of reasons) expect(refused.body.message).toContain(reason)

  for (const [changes, errors] of [
    [{ location_id: 999_999 }, { location_id: 'There is no such location.' }],
    [{ location_id: 'ams' }, { location_id: 'Must be a whole number.' }],
    [
      { location_id: second.location.id },
      { location_id: `${second.location.short_code} has no nodes.` },
    ],
    [{ location_id: '' }, { node_id: 'This field is required.' }],
    [{ template_uuid: crypto.randomUUID() }, { template_uuid: 'There is no such template.' }],
    [{ user_id: 999_999 }, { user_id: 'There is no such user.' }],
  ]) {
    expect(await admin.invalid('POST', SERVERS, inLocation(site, changes))).toEqual(errors)
  }
})

test('a node that refuses at the last moment keeps nothing, and the next is tried', async ({
  admin,
  site,
  second,
}) => {
  hang(site, second)
  // Each is tied to a MAC of its own, so no server can have two.
  for (const [index, row] of (await admin.get(`${site.poolPath}/addresses`)).entries()) {
    const mac_address = `bc:24:11:00:00:0${index}`
    await admin.ok('PUT', `${site.poolPath}/addresses/${row.id}`, { ...row, mac_address })
  }
  const response = await admin.fetch(SERVERS, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': unique('order') },
    body: JSON.stringify(inLocation(site, { limits: { ipv4_count: 3 } })),
  })
  expect(await response.json()).toMatchObject({ data: { node_id: second.node.id } })
  expect((await admin.get(site.nodePath)).servers_count).toBe(0)
  expect(await site.freeAddresses()).toHaveLength(5)

  const again = inLocation(site, { limits: { ipv4_count: 3 } })
  expect(await admin.invalid('POST', SERVERS, again)).toMatchObject({
    [`nodes.${site.node.id}`]: expect.stringContaining('with a matching VLAN and MAC'),
    [`nodes.${second.node.id}`]: `${second.node.name} has too few free IPv4 addresses.`,
  })
})

test('a VLAN whose free addresses have a server’s MAC is passed over', async ({ admin, site }) => {
  hang(site)
  for (const row of await admin.get(`${site.poolPath}/addresses`)) {
    const tied = { ...row, mac_address: 'bc:24:11:00:00:01' }
    await admin.ok('PUT', `${site.poolPath}/addresses/${row.id}`, tied)
  }
  const pool = await admin.ok('POST', '/api/admin/address-pools', {
    name: unique('pool'),
    vlan: 20,
    node_ids: [site.node.id],
  })
  const address = { address: '198.51.100.2', cidr: 24, gateway: '198.51.100.1' }
  await admin.ok('POST', `/api/admin/address-pools/${pool.id}/addresses`, address)

  for (const host_address of ['192.0.2.10', '198.51.100.2']) {
    expect(await admin.ok('POST', SERVERS, inLocation(site))).toMatchObject({ host_address })
  }
})

test('simultaneous orders, by location and by node, fill both nodes exactly', async ({
  admin,
  site,
  second,
}) => {
  hang(site, second)
  const limits = { memory: 4 * GIB }
  const orders = Array.from({ length: 4 }, () => [
    inLocation(site, { limits }),
    site.order({ limits }),
    inLocation(site, { limits }),
    second.order({ limits }),
  ])
  const replies = await Promise.all(
    [...orders.flat(), inLocation(site, { limits })].map((order) =>
      admin.send('POST', SERVERS, order),
    ),
  )

  const statuses = replies.map(({ status }) => status).toSorted((a, b) => a - b)
  expect(statuses).toEqual([...Array(8).fill(200), ...Array(9).fill(422)])
  for (const { nodePath } of [site, second]) {
    expect((await admin.get(nodePath)).memory_allocated).toBe(16 * GIB)
  }
})

// The embedded database has one connection, so nothing there waits for a lock.
if (onPostgres) {
  test('an order whose node is filled while it waits for it goes to the other', async ({
    panel,
    admin,
    site,
    second,
  }) => {
    const { db } = panel.services
    hang(site, second)
    const waiting = sql`select from pg_locks
    where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))
      and pid in (select pid from pg_locks where locktype = 'advisory')`

    const { reply } = await db.transaction(async () => {
      await db.query
        .updateTable('nodes')
        .set({ memory: GIB / 2 })
        .where('id', '=', site.node.id)
        .execute()
      const reply = admin.ok('POST', SERVERS, inLocation(site))
      while ((await waiting.execute(db.query)).rows.length === 0);
      return { reply }
    })
    expect((await reply).node_id).toBe(second.node.id)
  })
}
