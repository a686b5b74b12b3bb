import { describe, expect } from 'vitest'
import { test } from '../../testing/index.ts'
import { addPool, range, V4, V6 } from './testing/pools.ts'

describe('adding addresses', () => {
  test('stores canonical forms, and sorts and searches by value', async ({ admin }) => {
    const pool = await addPool(admin)
    expect(
      await pool.add({
        address: ' 2001:0DB8:0:0::00AB ',
        cidr: '80',
        gateway: 'FE80::0001',
        mac_address: '0200.00AA.BBCC',
      }),
    ).toMatchObject({
      type: 'ipv6',
      address: '2001:db8::ab',
      cidr: 80,
      gateway: 'fe80::1',
      mac_address: '02:00:00:aa:bb:cc',
      created: 1,
    })
    for (const address of ['192.0.2.100', '192.0.2.9', '192.0.2.10'])
      await pool.add({ address, ...V4 })

    expect(await pool.list()).toEqual(['192.0.2.9', '192.0.2.10', '192.0.2.100', '2001:db8::ab'])
    expect(await pool.list('filter[*]=192.0.2.10')).toEqual(['192.0.2.10'])
    expect(await pool.list('filter[*]=192.0.2.0/28')).toEqual(['192.0.2.9', '192.0.2.10'])
    expect(await pool.list('filter[*]=2001:db8::/064')).toEqual(['2001:db8::ab'])
    expect(await pool.list('filter[*]=192.0.2.0/99')).toEqual([])
    expect(await pool.list('filter[address]=2001:DB8:0::ab')).toEqual(['2001:db8::ab'])
    expect(await pool.list('filter[type]=ipv6&filter[server_id]=')).toEqual(['2001:db8::ab'])
  })

  test('in a range skips duplicates, the gateway and the edges of the subnet', async ({
    admin,
  }) => {
    const pool = await addPool(admin)
    await pool.add({ address: '192.0.2.3', cidr: 29, gateway: '192.0.2.1' })
    expect(await pool.add({ ...range('192.0.2.0', '192.0.2.7'), ...V4, cidr: 29 })).toEqual({
      created: 4,
      skipped: 4,
    })
    expect(await pool.add({ ...range('192.0.2.8', '192.0.2.9'), ...V4, cidr: 31 })).toEqual({
      created: 2,
      skipped: 0,
    })
    expect(await pool.add({ ...range('192.0.2.1', '192.0.2.1'), ...V4 })).toEqual({
      created: 0,
      skipped: 1,
    })
    expect(await pool.list()).toEqual([2, 3, 4, 5, 6, 8, 9].map((last) => `192.0.2.${last}`))
  })

  test('names the field that is wrong, and adds nothing', async ({ admin }) => {
    const pool = await addPool(admin)
    const cases = [
      [{ ...V4 }, 'address', 'required'],
      [{ ...V4, address: '192.0.2.5', server_id: 999_999 }, 'server_id', 'no such server'],
      [{ ...V4, address: '192.0.2.256' }, 'address', 'IPv4 or IPv6'],
      [{ ...V4, address: '192.0.2.010' }, 'address', 'IPv4 or IPv6'],
      [{ ...V4, address: '192.0.2.5/24' }, 'address', 'Leave out the prefix'],
      [{ ...V4, address: '192.0.2.1' }, 'address', 'gateway itself'],
      [{ ...V4, address: '192.0.2.255' }, 'address', 'broadcast'],
      [{ ...V4, address: '192.0.2.5', type: 'ipv6' }, 'address', 'the type is ipv6'],
      [{ ...V4, address: '192.0.2.5', cidr: 33 }, 'cidr', 'at most 32'],
      [{ ...V4, address: '192.0.2.5', mac_address: '01:00:5e:00:00:01' }, 'mac_address', 'unicast'],
      [{ ...V4, ...range('192.0.2.9', '192.0.2.5') }, 'ending_address', 'before the first'],
      [{ ...V4, ...range('10.0.0.0', '10.1.0.0') }, 'ending_address', 'this has 65,537'],
    ] as const
    for (const [form, field, words] of cases) {
      expect(await pool.refused(form)).toEqual({ [field]: expect.stringContaining(words) })
    }
    expect(await pool.list()).toEqual([])
  })

  test('takes 65,536 in one call, which page and search to the last', async ({ admin }) => {
    const pool = await addPool(admin)
    const all = { ...range('10.64.0.1', '10.65.0.0'), cidr: 8, gateway: '10.0.0.1' }
    expect(await pool.add(all)).toEqual({ created: 65_536, skipped: 0 })

    expect(await pool.list('per_page=2&page=32768')).toEqual(['10.64.255.255', '10.65.0.0'])
    expect(await pool.list('filter[*]=10.64.200.7')).toEqual(['10.64.200.7'])
    await admin.ok('DELETE', pool.path)
  })

  test('refuses a huge IPv6 range, but takes its subnet as one entry', async ({ admin }) => {
    const pool = await addPool(admin)
    const huge = range('2001:db8:5::1', '2001:db8:5:0:ffff:ffff:ffff:ffff')
    expect((await pool.refused({ ...huge, ...V6 })).ending_address).toContain('at most 65,536')
    expect(await pool.list()).toEqual([])
    expect(await pool.add({ address: '2001:db8:5::', ...V6 })).toMatchObject({ created: 1 })
  })

  test('takes any link-local gateway for IPv6, but no IPv4 one', async ({ admin }) => {
    for (const gateway of ['fe80::1', 'FE80::5054:ff:fe12:3456', 'febf::1']) {
      const pool = await addPool(admin)
      const entry = { address: '2001:db8:9::10', cidr: 80 }
      expect(await pool.refused({ ...entry, gateway: '192.0.2.1' })).toEqual({
        gateway: 'Must be an IPv6 address too.',
      })
      expect(await pool.add({ ...entry, gateway })).toMatchObject({
        gateway: gateway.toLowerCase(),
      })
    }
  })

  test('cuts an IPv6 block into subnets, around its gateway and what is taken', async ({
    admin,
  }) => {
    const pool = await addPool(admin)
    const path = `${pool.path}/subnets`
    const block = { address: '2001:db8:a::', cidr: 62, subnet_cidr: 64, gateway: '2001:db8:a::1' }
    await pool.add({ address: '2001:db8:a:2::9', ...V6 })
    for (const [changes, field, words] of [
      [{ cidr: 32, address: '2001:db8::' }, 'subnet_cidr', 'this makes 4,294,967,296'],
      [{ subnet_cidr: 48 }, 'subnet_cidr', 'at least'],
      [{ address: '2001:db8:a:1::' }, 'address', 'first address of its /62: 2001:db8:a::'],
      [{ address: '192.0.2.0' }, 'address', 'IPv6 block'],
    ] as const) {
      const errors = await admin.invalid('POST', path, { ...block, ...changes })
      expect(errors).toEqual({ [field]: expect.stringContaining(words) })
    }
    expect(await admin.ok('POST', path, block)).toEqual({ created: 2, skipped: 2 })
    expect(await pool.list()).toEqual(['2001:db8:a:1::', '2001:db8:a:2::9', '2001:db8:a:3::'])
  })

  test('keeps every other entry out of a whole IPv6 subnet', async ({ admin }) => {
    const pool = await addPool(admin)
    await pool.add({ address: '2001:db8:5::', ...V6 })
    await pool.add({ address: '2001:db8:6::1', ...V6 })

    expect((await pool.refused({ address: '2001:db8:5::7', ...V6 })).address).toContain('overlaps')
    expect((await pool.refused({ address: '2001:db8:6::', ...V6 })).address).toContain('overlaps')
    expect(await pool.list('filter[*]=2001:db8:5::7')).toEqual(['2001:db8:5::'])
  })
})

test("the list of pools heeds a search and a name's filter together", async ({ admin }) => {
  const path = '/api/admin/address-pools'
  for (const name of ['North public', 'North private', 'South public'])
    await admin.ok('POST', path, { name })
  expect(await admin.get(`${path}?filter[*]=north&filter[name]=public`)).toMatchObject([
    { name: 'North public' },
  ])
})

test('one search finds an address in any pool, however it is typed', async ({ admin }) => {
  const [first, second] = [await addPool(admin), await addPool(admin)]
  const v4 = { cidr: 24, gateway: '203.0.113.1' }
  await first.add({ address: '203.0.113.7', ...v4, mac_address: 'bc:24:11:0a:0b:0c' })
  const { id } = await second.add({ address: '203.0.113.70', ...v4 })
  await second.add({ address: '2001:db8:f0:ab::', ...V6 })
  await admin.ok('PUT', `${second.path}/addresses/${id}/reservation`, { note: 'Büro 100%' })

  const searches = {
    '203.0.113.7': [
      '２０３．０．１１３．７',
      '203.000.113.007',
      '203.0.113.7/24',
      '203.0.113.7:443',
      '203[.]0[.]113[.]7',
      '::ffff:203.0.113.7',
      'BC-24-11-0A-0B-0C',
      'bc24.110a.0b0c',
    ],
    '203.0.113.70': ['203.0.113.64 / 28', 'BÜRO', '100%'],
    '203.0.113.7 203.0.113.70': ['203.0.113.', '203.0.113.0/24'],
    '2001:db8:f0:ab::': ['2001:0DB8:00F0:', '2001:db8:f0::/48', '[2001:db8:f0:ab::beef]:22'],
    '': ['203.0.113.8', '2001:db8:f0:ac::1', '203.0.113.0/33', '(.*'],
  }
  for (const [expected, texts] of Object.entries(searches)) {
    for (const text of texts) {
      const found = await admin.get(`/api/admin/addresses?filter[*]=${encodeURIComponent(text)}`)
      expect(found.map(({ address }) => address).join(' '), text).toBe(expected)
    }
  }
})

test('the map has at most 256 blocks a family, each of which leads to its addresses', async ({
  admin,
}) => {
  const pool = await addPool(admin)
  const none = { free: 0, assigned: 0, reserved: 0, releasing: 0 }
  const { id } = await pool.add({ address: '10.1.0.17', cidr: 8, gateway: '10.0.0.1' })
  await admin.ok('PUT', `${pool.path}/addresses/${id}/reservation`, { note: 'router' })
  await pool.add({ ...range('10.1.0.0', '10.1.0.255'), cidr: 8, gateway: '10.0.0.1' })
  expect(await admin.get(`${pool.path}/map`)).toMatchObject([
    { cidr: null, blocks: { length: 256 } },
  ])

  await pool.add({ address: '198.51.100.9', ...V4 })
  const block = { address: '2001:db8::', cidr: 55, subnet_cidr: 64, gateway: 'fe80::1' }
  await admin.ok('POST', `${pool.path}/subnets`, block)
  const [ipv4, ipv6] = await admin.get(`${pool.path}/map`)
  expect(ipv4).toMatchObject({ type: 'ipv4', cidr: 28, blocks: { length: 17 } })
  expect(ipv4.blocks[1]).toEqual({ ...none, block: '10.1.0.16/28', free: 15, reserved: 1 })
  expect(ipv4.blocks[16]).toEqual({ ...none, block: '198.51.100.9', free: 1 })
  expect(ipv6).toMatchObject({ type: 'ipv6', cidr: 60, blocks: { length: 32 } })

  const within = `filter[within]=${ipv6.blocks[1].block}`
  const [{ blocks }] = await admin.get(`${pool.path}/map?${within}`)
  expect(blocks[0]).toEqual({ ...none, block: '2001:db8:0:10::/64', free: 1 })
  expect((await pool.list(within)).map((address) => `${address}/64`)).toEqual(
    blocks.map((cell) => cell.block),
  )
  expect(await admin.invalid('GET', `${pool.path}/map?filter[within]=x`)).toHaveProperty([
    'filter[within]',
  ])
})

describe('pools', () => {
  test('may overlap, unless they serve the same node', async ({ admin, site }) => {
    const node_ids = [site.node.id]
    const loose = await addPool(admin)
    await loose.add({ address: '192.0.2.12', ...V4 })
    expect(await admin.invalid('PUT', loose.path, { name: 'loose', node_ids })).toEqual({
      node_ids: `192.0.2.12 is also in ${site.pool.name}, and ${site.node.name} uses both pools.`,
    })

    const attached = await addPool(admin, { node_ids })
    await admin.ok('POST', `${site.poolPath}/addresses`, { address: '2001:db8:7::', ...V6 })
    await admin.ok('POST', `${site.poolPath}/addresses`, { address: '2001:db8:8::1', ...V6 })
    expect(await attached.refused({ ...range('192.0.2.14', '192.0.2.20'), ...V4 })).toHaveProperty(
      'starting_address',
    )
    expect(await attached.refused({ address: '2001:db8:7::1', ...V6 })).toHaveProperty('address')
    expect(await attached.refused({ address: '2001:db8:8::', ...V6 })).toHaveProperty('address')
    await attached.add({ address: '192.0.2.15', ...V4 })
    expect(await admin.get(`${site.nodePath}/addresses?filter[type]=ipv4`)).toHaveLength(6)
  })

  test('keep what a change leaves out, and are deleted only once detached', async ({
    admin,
    site,
  }) => {
    const pool = await addPool(admin, { vlan: 7, node_ids: [site.node.id] })
    expect(await admin.ok('PUT', pool.path, { name: 'renamed', node_ids: null })).toMatchObject({
      vlan: 7,
      nodes_count: 1,
    })
    expect(
      await admin.invalid('PUT', pool.path, { name: 'x', node_ids: [999_999] }),
    ).toHaveProperty('node_ids')
    expect(await admin.get(`${pool.path}/attached-nodes`)).toMatchObject([{ id: site.node.id }])
    expect(await admin.get(`${pool.path}/attached-nodes?filter[name]=other`)).toEqual([])
    expect(await admin.conflict('DELETE', pool.path)).toContain(site.node.name)

    expect(await admin.ok('PUT', pool.path, { name: 'x', vlan: '', node_ids: [] })).toMatchObject({
      vlan: null,
      nodes_count: 0,
    })
    expect(await admin.get(`${pool.path}/attached-nodes`)).toEqual([])
    await admin.ok('DELETE', pool.path)
    expect((await admin.send('GET', `${pool.path}/addresses`)).status).toBe(404)
  })

  test('count a reserved address as used, and never hand it out', async ({ admin, site }) => {
    const [first, second] = await admin.get(`${site.poolPath}/addresses`)
    const reservation = `${site.poolPath}/addresses/${first.id}/reservation`
    await admin.ok('PUT', reservation, { note: 'router' })
    await admin.ok('DELETE', `${site.poolPath}/addresses/${second.id}`)

    expect((await site.create()).limits.addresses.ipv4).toMatchObject([{ address: '192.0.2.12' }])
    expect(await admin.get(site.poolPath)).toMatchObject({
      addresses_count: 4,
      addresses_used_count: 2,
    })
    await admin.ok('PUT', reservation, { note: null })
    expect(await site.freeAddresses()).toContain('192.0.2.10')
  })
})
