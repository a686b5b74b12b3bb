import { expect } from 'vitest'
import { addUser, settled, test } from '../../testing/index.ts'

test('servers are listed, searched and counted for their owner, and for admins', async ({
  admin,
  site,
}) => {
  await admin.ok('POST', `${site.poolPath}/addresses`, {
    address: '2001:db8::a',
    cidr: 64,
    gateway: 'fe80::1',
  })
  const other = await addUser(admin)
  const web = await site.install({ name: 'Web 100%', limits: { ipv6_count: 1 } })
  await site.install({ name: 'db', hostname: 'sql.example.com', start_on_completion: false })
  await site.install({ name: 'theirs', user_id: other.id })
  site.simulated.faults.failNextTask('qmclone')
  await settled(admin, await site.create({ name: 'broken' }))
  const namesAt = async (client, path) => (await client.get(path)).map(({ name }) => name)
  const own = (query) => namesAt(site.owner.client, `/api/client/servers?${query}`)
  const all = (query) => namesAt(admin, `/api/admin/servers?${query}`)

  expect(await own('')).toEqual(['broken', 'db', 'Web 100%'])
  expect(await own('type=all')).toEqual(['broken', 'db', 'Web 100%'])
  expect(await own('sort=-name')).toEqual(['Web 100%', 'db', 'broken'])
  expect(await own('filter[*]=SQL.')).toEqual(['db'])
  expect(await own('filter[*]=%25')).toEqual(['Web 100%'])
  expect(await own(`filter[*]=${web.uuid_short}`)).toEqual(['Web 100%'])
  expect(await own('filter[*]=2001:0DB8:0::A')).toEqual(['Web 100%'])
  expect(await own('filter[*]=１９２．０．２．１１/24')).toEqual(['db'])
  expect(await own('filter[*]=0.2.11')).toEqual(['db'])
  expect(await own('filter[*]=192.0.2.12')).toEqual([])

  expect(await namesAt(admin, '/api/client/servers')).toEqual([])
  expect(await namesAt(admin, '/api/client/servers?type=all')).toHaveLength(4)
  expect(await all(`filter[user_id]=${other.id}`)).toEqual(['theirs'])
  expect(await all('filter[status]=install_failed')).toEqual(['broken'])
  expect(await all(`filter[status]=usable&filter[address_pool_id]=${site.pool.id}`)).toHaveLength(3)
  const unattached = await admin.ok('POST', '/api/admin/address-pools', { name: 'Spare' })
  const elsewhere = await admin.ok('POST', '/api/admin/locations', { short_code: 'elsewhere' })
  const [node] = await admin.get('/api/admin/nodes')
  expect(await all(`filter[reaches_pool_id]=${site.pool.id}`)).toHaveLength(4)
  expect(await all(`filter[reaches_pool_id]=${unattached.id}`)).toEqual([])
  expect(await all(`filter[location_id]=${node.location_id}`)).toHaveLength(4)
  expect(await all(`filter[location_id]=${elsewhere.id}`)).toEqual([])
  expect(await admin.get(`/api/admin/address-pools?filter[node_id]=${node.id}`)).toMatchObject([
    { id: site.pool.id },
  ])
  expect((await admin.get('/api/admin/servers?include=user'))[1].user.data.id).toBe(other.id)

  expect(await site.owner.client.get('/api/client/dashboard')).toMatchObject({
    counts: { total: 3, running: 1, stopped: 1, busy: 0, attention: 1 },
    needing_attention: [{ name: 'broken' }],
  })
  expect(await own('filter[state]=running')).toEqual(['Web 100%'])
  expect(await own('filter[state]=stopped')).toEqual(['db'])
  expect(await own('filter[state]=attention')).toEqual(['broken'])
  expect(await own('filter[state]=unknown')).toEqual([])
  expect(await admin.get('/api/admin/overview')).toMatchObject({
    totals: { servers: 4, servers_running: 2, nodes: 1, users: 3, addresses: 6, addresses_free: 1 },
    failed_servers: [{ name: 'broken' }],
  })

  const [entry] = await admin.get(`${site.poolPath}/addresses?include=server&filter[*]=web 100`)
  expect(entry.server.data).toMatchObject({ id: web.internal_id, uuid_short: web.id })
  expect(await site.owner.client.get(`/api/client/servers/${web.id}`)).not.toHaveProperty('vmid')

  site.simulated.faults.goOffline()
  await expect.poll(() => own('filter[state]=unknown')).toEqual(['db', 'Web 100%'])
  expect(await site.owner.client.get('/api/client/dashboard')).toMatchObject({
    counts: { total: 3, running: 0, stopped: 0, attention: 1, unknown: 2 },
  })
})
