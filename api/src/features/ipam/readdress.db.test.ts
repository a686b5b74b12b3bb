import { expect } from 'vitest'
import { adoptionOn } from '../../testing/adoption.ts'
import { applied, gone, test } from '../../testing/index.ts'
import { lockServer } from '../servers/store.ts'
import { replaceAddresses } from './replace-addresses.ts'
import { addPool, V4, V6 } from './testing/pools.ts'

function machineOf({ simulated }, { vmid }) {
  const packet = { direction: 'out', protocol: 'icmp', destination: '198.51.100.1' }
  return {
    config: () => simulated.machine(vmid).config,
    maySendFrom: (source: string) => simulated.passes(vmid, { ...packet, source }),
  }
}

test('a removed address is free only once the node has the new filter', async ({ admin, site }) => {
  const server = await site.install({ start_on_completion: true })
  const other = await site.install({ name: 'web-2', limits: { ipv4_count: 0 } })
  const machine = machineOf(site, server)
  const list = () => admin.get(`${site.poolPath}/addresses?include=server`)
  const [first, second] = (await list()).map(({ id }) => `${site.poolPath}/addresses/${id}`)
  const own = { server_id: server.internal_id }
  const others = { server_id: other.internal_id }
  const needsRestart = async () =>
    (await admin.get(`/api/admin/servers/${server.id}`)).restart_required

  await admin.ok('PUT', second, own)
  await expect.poll(() => machine.maySendFrom('192.0.2.11')).toBe(true)
  expect(await needsRestart()).toBe(false)
  expect(await admin.conflict('PUT', second, others)).toContain('assigned to web-1')

  const mend = site.simulated.faults.goOffline()
  expect(await admin.ok('PUT', first, { server_id: null })).toMatchObject({
    state: 'releasing',
    server_id: null,
    former_server: { data: { name: 'web-1' } },
  })
  expect(await needsRestart()).toBe(true)
  expect((await admin.invalid('PUT', first, others)).server_id).toContain('still being released')
  await admin.conflict('DELETE', first)
  await admin.conflict('PUT', `${first}/reservation`, { note: 'mine' })
  await admin.conflict('PUT', first, { cidr: 25 })
  expect(await site.freeAddresses()).toEqual(['192.0.2.12', '192.0.2.13', '192.0.2.14'])
  const availableTo = ({ internal_id }) =>
    admin.get(`${site.nodePath}/addresses?filter[available_to]=${internal_id}`)
  expect([await availableTo(server), await availableTo(other)]).toMatchObject([
    { length: 5 },
    { length: 3 },
  ])

  await admin.ok('PUT', second, { server_id: null })
  expect(await admin.ok('PUT', second, own)).toMatchObject({ state: 'assigned' })
  mend()
  await expect.poll(site.freeAddresses).toContain('192.0.2.10')
  expect(['192.0.2.10', '192.0.2.11'].map(machine.maySendFrom)).toEqual([false, true])
  expect(machine.config().ipconfig0).toBe('ip=192.0.2.11/24,gw=192.0.2.1')

  const race = [others, own, others, own].map((body) => admin.send('PUT', first, body))
  const statuses = (await Promise.all(race)).map(({ status }) => status)
  const winner = (await list())[0].server.data
  const losers = statuses.filter(
    (_, index) => (index % 2 === 0) !== (winner.id === other.internal_id),
  )
  expect(losers).toEqual([409, 409])

  site.simulated.faults.goOffline()
  await admin.ok('PUT', first, { server_id: null })
  await admin.ok('DELETE', `/api/admin/servers/${winner.uuid}?no_purge=1`)
  await gone(admin, winner)
  expect((await list())[0]).toMatchObject({
    state: 'reserved',
    reserved_note: expect.stringContaining(winner.name),
  })
})

test('edits of an address and of a VLAN reach the VM', async ({ admin, site }) => {
  const server = await site.install()
  const machine = machineOf(site, server)
  const [entry] = server.limits.addresses.ipv4
  const path = `${site.poolPath}/addresses/${entry.id}`
  const ipv6 = await addPool(admin, { node_ids: [site.node.id] })
  const server_id = server.internal_id
  const mac_address = '02:00:00:00:00:01'
  const subnet = await ipv6.add({ address: '2001:db8:1::', ...V6, mac_address, server_id })
  expect(subnet).toMatchObject({ state: 'assigned', server: { data: { name: 'web-1' } } })

  const tagged = await addPool(admin, { node_ids: [site.node.id], vlan: 9 })
  const loose = await addPool(admin)
  const stray = { address: '192.0.2.99', ...V4, server_id }
  expect((await tagged.refused(stray)).server_id).toContain('another VLAN')
  expect((await loose.refused(stray)).server_id).toContain('not attached')
  expect([await tagged.list(), await loose.list()]).toEqual([[], []])
  for (const [where, changes, field, words] of [
    [path, { address: '192.0.2.11' }, 'address', 'already has'],
    [path, { gateway: '192.0.2.10' }, 'address', 'gateway itself'],
    [path, { mac_address: '02:00:00:00:00:02' }, 'mac_address', 'different MAC'],
    [`${ipv6.path}/addresses/${subnet.id}`, { cidr: 80 }, 'cidr', 'cannot shrink'],
  ] as const) {
    expect(await admin.invalid('PUT', where, changes)).toEqual({
      [field]: expect.stringContaining(words),
    })
  }
  const single = await ipv6.add({ address: '2001:db8:2::5', ...V6 })
  const inSubnet = await admin.invalid('PUT', `${ipv6.path}/addresses/${single.id}`, {
    address: '2001:db8:1::5',
  })
  expect(inSubnet.address).toContain('overlaps')

  const mend = site.simulated.faults.goOffline()
  await admin.ok('PUT', path, { address: '192.0.2.50', cidr: 25 })
  const oldValue = () => admin.get(`${site.poolPath}/addresses?filter[address]=192.0.2.10`)
  expect(await oldValue()).toMatchObject([{ state: 'releasing' }])
  const pool = { name: site.pool.name, vlan: 7 }
  expect((await admin.invalid('PUT', site.poolPath, pool)).vlan).toContain(ipv6.name)
  await admin.ok('PUT', site.poolPath, { ...pool, move_linked_pools: true })
  expect(await admin.get(ipv6.path)).toMatchObject({ vlan: 7 })
  mend()

  await expect.poll(oldValue).toEqual([])
  expect(['192.0.2.10', '192.0.2.50'].map(machine.maySendFrom)).toEqual([false, true])
  expect(machine.config().ipconfig0).toBe(
    'ip=192.0.2.50/25,gw=192.0.2.1,ip6=2001:db8:1::1/64,gw6=fe80::1',
  )
  expect(machine.config().net0).toMatch(/=02:00:00:00:00:01,.*tag=7/)

  await admin.ok('PUT', site.poolPath, { ...pool, vlan: null, move_linked_pools: true })
  await expect.poll(() => machine.config().net0).not.toContain('tag=')

  // The MAC leaves with its address, or the next server to get that would share it.
  const subnetPath = `${ipv6.path}/addresses/${subnet.id}`
  await admin.ok('PUT', subnetPath, { server_id: null })
  const { limits } = await applied(admin, server)
  expect(limits.mac_address).not.toBe(mac_address)
  expect(machine.config().net0.toLowerCase()).toContain(limits.mac_address)
})

test('addresses that share a MAC go to one server only', async ({ admin, site }) => {
  site.simulated.faults.hang(/\/config$/)
  const paths = (await admin.get(`${site.poolPath}/addresses`)).map(
    ({ id }) => `${site.poolPath}/addresses/${id}`,
  )
  const mac = { mac_address: '02:00:00:00:00:07' }
  for (const path of paths.slice(0, 2)) await admin.ok('PUT', path, mac)
  const [first, second] = [await site.create(), await site.create()]

  expect([first.host_address, second.host_address]).toEqual(['192.0.2.10', '192.0.2.12'])
  expect(await admin.invalid('PUT', paths[1], { server_id: second.internal_id })).toEqual({
    server_id: "192.0.2.11 has the MAC of another server's address.",
  })
  expect((await admin.invalid('PUT', paths[2], mac)).mac_address).toContain('another server')
  await admin.ok('PUT', paths[1], { server_id: first.internal_id })
})

test('a set is replaced by ids or by counts, and the same set changes nothing', async ({
  admin,
  panel,
  site,
}) => {
  const { db } = panel.services
  const server = await site.install()
  const ids = (await admin.get(`${site.poolPath}/addresses`)).map(({ id }) => id)
  const replace = (request) =>
    db.transaction(async () =>
      replaceAddresses(db, (await lockServer(db, server.internal_id))!, request),
    )
  const held = async () =>
    (await admin.get(`/api/admin/servers/${server.id}`)).limits.addresses.ipv4.map(({ id }) => id)

  for (const same of [{}, { address_ids: [ids[0]] }, { ipv4_count: 1, ipv6_count: 0 }]) {
    expect(await replace(same)).toBe(false)
  }
  expect(await replace({ address_ids: [ids[4], ids[0]], ipv4_count: 1 })).toBe(true)
  expect(await held()).toEqual([ids[4], ids[0], ids[1]])
  await expect(replace({ ipv4_count: 6 })).rejects.toThrow('only 2 free IPv4 addresses')
  expect(await replace({ ipv4_count: 1 })).toBe(true)
  expect(await held()).toEqual([ids[4]])

  await replace({ address_ids: [] })
  await expect.poll(site.freeAddresses).toHaveLength(5)
  expect(machineOf(site, server).config().ipconfig0 ?? '').not.toContain('192.0.2')
})

test('an adopted VM keeps hold of a released address until its settings are accepted', async ({
  admin,
  panel,
  site,
}) => {
  const { adopt, accept, quiet, writes } = adoptionOn({ panel, admin, site })
  site.simulated.plant(201, 'tidy')
  const server = await adopt(201)
  const [{ id, address }] = server.limits.addresses.ipv4
  writes()

  await admin.ok('PUT', `${site.poolPath}/addresses/${id}`, { server_id: null })
  await quiet()
  expect(writes()).toEqual([])
  expect(await site.freeAddresses()).not.toContain(address)

  await accept(server)
  expect(await site.freeAddresses()).toContain(address)
  expect(machineOf(site, server).maySendFrom(address)).toBe(false)
})
