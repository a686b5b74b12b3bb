import { GIB, MIB } from '@berth/contracts'
import { expect } from 'vitest'
import { adminPath, applied, ipv4Of, settled, test } from '../../testing/index.ts'

const buildPath = (server) => adminPath(server, '/settings/build')
const megabits = ({ config }) =>
  Math.round((Number(/rate=([\d.]+)/.exec(config.net0)?.[1] ?? 0) * MIB) / 125_000)

test('a resize reaches the VM, asks for a restart, and does nothing when repeated', async ({
  admin,
  site,
}) => {
  const server = await site.install({ limits: { port_speed: 100 } })
  const { client } = site.owner
  const vm = () => site.simulated.machines()[0]
  const build = (body) => admin.ok('PATCH', buildPath(server), body)
  expect(megabits(vm())).toBe(100)

  const [free] = await admin.get(`${site.poolPath}/addresses?filter[state]=free`)
  // As a billing module sends it at each renewal.
  const renewal = {
    address_ids: [free.id],
    cpu: 4,
    memory: 2 * GIB + 5,
    disk: 30 * GIB,
    snapshot_limit: 0,
    backup_limit: null,
    bandwidth_limit: 0,
    bandwidth_usage: 0,
  }
  expect(await build(renewal)).toMatchObject({
    pending_changes: { problem: null },
    limits: { cpu: 4, memory: 2 * GIB, snapshots: 0, bandwidth: null, port_speed: 100 },
  })
  await applied(admin, server)
  expect(vm().config.scsi0).toContain('size=30G')
  expect(await site.freeAddresses()).toContain('192.0.2.10')
  await client.ok('PATCH', `/api/client/servers/${server.id}/state`, { state: 'restart' })
  const restarted = await settled(admin, server)
  expect(restarted.restart_required).toBe(false)
  expect(vm().config).toMatchObject({
    cores: '4',
    memory: '2048',
    ipconfig0: 'ip=192.0.2.11/24,gw=192.0.2.1',
  })

  renewal.bandwidth_usage = restarted.usages.bandwidth
  expect(await build(renewal)).toMatchObject({ pending_changes: null })
  expect(await build({ ipv4_count: 1, port_speed: '100' })).toMatchObject({ pending_changes: null })
  expect(await client.get('/api/client/activity?filter[*]=server.build')).toMatchObject([
    { summary: 'Changed the CPU, memory, disk, snapshot limit and addresses' },
  ])

  // The adapter follows at once, with the lower of the port speed and the throttle.
  for (const [change, speed] of [
    [{ bandwidth_limit: 10, bandwidth_usage: 10 }, 8],
    [{ port_speed: 5 }, 5],
    [{ port_speed: null, bandwidth_usage: 0 }, 0],
  ]) {
    await build(change)
    expect((await applied(admin, server)).restart_required).toBe(false)
    expect(megabits(vm())).toBe(speed)
  }
  await build({ memory: GIB })
  await applied(admin, server)
  const seen = await client.get(`/api/client/servers/${server.id}`)
  expect(seen).toMatchObject({ restart_required: true, limits: { port_speed: null } })
  expect(seen).not.toHaveProperty('pending_changes')
})

test('a build is refused whole, by field, and fits beside its own allocation', async ({
  admin,
  site,
}) => {
  const server = await site.create()
  const other = await site.create({ limits: { memory: 6 * GIB } })
  await site.health('online')
  const oversized = site.order({ limits: { cpu: 129 } })
  expect(await admin.invalid('POST', '/api/admin/servers', oversized)).toEqual({
    'limits.cpu': expect.stringContaining('only 128 cores'),
  })
  const cases = [
    [{ cpu: 0 }, 'cpu', 'at least 1'],
    [{ cpu: 129 }, 'cpu', 'only 128 cores'],
    [{ memory: 15 * MIB }, 'memory', 'at least 16 MiB'],
    [{ memory: 10 * GIB + MIB }, 'memory', 'at most 10 GiB of memory'],
    [{ disk: 381 * GIB }, 'disk', 'at most 380 GiB of disk'],
    [{ disk: 20 * GIB - 1 }, 'disk', 'cannot shrink, and this one has 20 GiB'],
    [{ bandwidth_usage: -1 }, 'bandwidth_usage', 'not be negative'],
    [{ port_speed: 0.5 }, 'port_speed', 'whole number'],
    [{ ipv4_count: 5 }, 'ipv4_count', 'free IPv4'],
    [{ address_ids: [other.limits.addresses.ipv4[0].id] }, 'address_ids', 'another server'],
  ] as const
  for (const [change, field, words] of cases) {
    expect(await admin.invalid('PATCH', buildPath(server), { backup_limit: 7, ...change })).toEqual(
      { [field]: expect.stringContaining(words) },
    )
  }
  const full = await admin.ok('PATCH', buildPath(server), { memory: 10 * GIB })
  expect(full.limits).toMatchObject({ memory: 10 * GIB, backups: null })
  expect(ipv4Of(full)).toEqual(['192.0.2.10'])
  expect(await admin.get(site.nodePath)).toMatchObject({ memory_allocated: 16 * GIB })
})

test('no change is lost to an install, a running sync, a suspension or an outage', async ({
  admin,
  site,
}) => {
  const { faults } = site.simulated
  const vm = () => site.simulated.machines()[0]

  // The install has already set the hardware, and asked for the old disk size.
  const installing = faults.holdNextTask('resize')
  const server = await site.create()
  const build = (body) => admin.ok('PATCH', buildPath(server), body)
  await installing.started
  expect((await build({ cpu: 3, disk: 21 * GIB })).status).toBe('installing')
  installing.release()
  await settled(admin, server)
  expect(await applied(admin, server)).toMatchObject({ status: null, restart_required: false })
  expect(vm().config).toMatchObject({
    cores: '3',
    onboot: '1',
    scsi0: expect.stringContaining('size=21G'),
  })

  const syncing = faults.holdNextTask('resize')
  await build({ disk: 22 * GIB })
  await syncing.started
  expect(await admin.conflict('PATCH', buildPath(server), { disk: 21 * GIB })).toContain('running')
  await build({ disk: 23 * GIB })
  syncing.release()
  expect((await applied(admin, server)).restart_required).toBe(true)
  expect(vm().config.scsi0).toContain('size=23G')

  // A sync that leaves the disk alone is no reason to withhold why it cannot shrink.
  const stopping = faults.holdNextTask('qmstop')
  await admin.ok('POST', adminPath(server, '/settings/suspend'))
  await stopping.started
  expect((await admin.invalid('PATCH', buildPath(server), { disk: GIB })).disk).toContain('23 GiB')
  stopping.release()
  await applied(admin, server)
  await admin.ok('POST', adminPath(server, '/settings/unsuspend'))
  await applied(admin, server)
  await admin.ok('PATCH', `/api/client/servers/${server.id}/state`, { state: 'start' })
  await settled(admin, server)

  const mend = faults.goOffline()
  await site.health('offline')
  await admin.ok('POST', adminPath(server, '/settings/suspend'))
  expect(await build({ memory: 3 * GIB })).toMatchObject({ limits: { memory: 3 * GIB } })
  mend()
  await applied(admin, server)
  expect(vm()).toMatchObject({ status: 'stopped', config: { memory: '3072' } })
})

test('a disk that cannot grow is reported, and keeps nothing else from the VM', async ({
  admin,
  site,
}) => {
  const server = await site.install({ start_on_completion: false })
  const message = "zfs error: cannot set property for 'rpool/data': out of space"
  const { faults } = site.simulated
  for (let attempt = 0; attempt < 3; attempt++) faults.failNextTask('resize', message)
  await admin.ok('PATCH', buildPath(server), { disk: 30 * GIB, ipv4_count: 0 })
  await expect
    .poll(async () => (await admin.get(adminPath(server))).pending_changes.problem)
    .toContain('out of space')
  expect(await site.freeAddresses()).toHaveLength(5)

  async function start() {
    await admin.ok('PATCH', `/api/client/servers/${server.id}/state`, { state: 'start' })
    return settled(admin, server)
  }
  faults.failNextTask('qmstart', 'no memory')
  expect((await start()).operation.detail).toContain('no memory')
  expect((await start()).power).toBe('running')

  // The growth can be taken back, as far as the size that the disk has.
  const shrink = (disk) => admin.invalid('PATCH', buildPath(server), { disk })
  expect((await shrink(19 * GIB)).disk).toContain('this one has 20 GiB')
  await admin.ok('PATCH', buildPath(server), { disk: 20 * GIB })
  expect((await applied(admin, server)).limits.disk).toBe(20 * GIB)
  expect(site.simulated.machines()[0].config.scsi0).toContain('size=20G')
})
