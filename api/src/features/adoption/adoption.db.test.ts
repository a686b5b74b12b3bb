import { GIB, MIB } from '@berth/contracts'
import { expect } from 'vitest'
import { HOUR } from '../../durations.ts'
import { adoptionOn, FOREIGN } from '../../testing/adoption.ts'
import { SERVER_PASSWORD, settled, test } from '../../testing/index.ts'

test('lists and imports hand-made VMs, writing only their markers', async ({
  panel,
  admin,
  site,
  simulated,
  nodeClock,
}) => {
  const { unmanaged, importing, writes, vm, verdicts, pathOf } = adoptionOn({ panel, admin, site })
  simulated.plant(201, 'tidy')
  simulated.plant(202, 'legacy', { config: { memory: '32768' } })
  simulated.plant(203, 'dhcp', { status: 'stopped' })
  simulated.plant(204, 'locked')
  simulated.plant(205, 'tidy', { config: { description: `Theirs.\n${FOREIGN}` } })
  simulated.plant(206, 'dhcp', { haManaged: true })
  simulated.addMachine(207)
  simulated.plant(208, 'dhcp', { type: 'lxc' })
  simulated.plant(209, 'dhcp', { node: 'elsewhere' })
  nodeClock.skip(HOUR)

  expect(await unmanaged()).toMatchObject([
    {
      vmid: 201,
      name: 'shop.example.com',
      power: 'running',
      addresses: ['192.0.2.5'],
      marker: null,
    },
    { vmid: 202, cpu: 4, memory: 32 * GIB, disk: 32 * GIB, other_disks: 1, obstacle: null },
    { vmid: 203, power: 'stopped', addresses: [], dhcp: true },
    { vmid: 204, obstacle: { kind: 'locked', detail: 'backup' } },
    { vmid: 205, marker: 'other_installation', obstacle: null },
    { vmid: 206, obstacle: { kind: 'high_availability' } },
    { vmid: 207, obstacle: { kind: 'no_disk' } },
  ])

  const state = (vmid: number) => ({
    ...vm(vmid),
    config: { ...vm(vmid).config, description: undefined },
    firewall: simulated.firewallOf(vmid),
    verdicts: verdicts(vmid),
  })
  const before = [201, 202].map(state)
  const results = await importing(
    ...[201, 202, 204, 205, 208, 209, 300, 9000].map((vmid) => ({ vmid })),
    { vmid: 203, user_id: 999_999 },
  )
  expect(results.map(({ problem }) => problem)).toEqual([
    null,
    null,
    'VM 204 is locked (backup). Try again once that has ended.',
    expect.stringContaining('another Berth installation'),
    'VMID 208 is a container.',
    'VM 209 is on node elsewhere, not on simulated.',
    'The node has no VM 300.',
    'VM 9000 is a template.',
    'There is no such user.',
  ])
  expect(results[1].loose_addresses).toMatchObject([{ address: '203.0.113.25', reason: 'no_pool' }])
  expect(writes().sort()).toEqual(['PUT 201/config description', 'PUT 202/config description'])
  expect([201, 202].map(state)).toEqual(before)
  expect(vm(201).config.description).toMatch(
    /^Web shop\.\n\nDo not restart .*hours\.\n\nManaged by/,
  )

  const shop = await admin.get(pathOf(results[0].server))
  expect(shop).toMatchObject({
    status: null,
    power: 'running',
    awaits_acceptance: true,
    user_id: site.owner.id,
    hostname: 'shop.example.com',
    nameservers: ['192.0.2.53'],
    limits: { cpu: 2, memory: 2 * GIB, disk: 20 * GIB, port_speed: 105 },
  })
  expect(shop.limits.addresses.ipv4).toMatchObject([{ address: '192.0.2.5', gateway: '192.0.2.1' }])
  expect(vm(201).config.net0.toLowerCase()).toContain(shop.limits.mac_address)
  const own = `/api/client/servers/${shop.id}`
  expect((await site.owner.client.get(`${own}/state`)).uptime).toBeGreaterThanOrEqual(3600)
  expect(await site.owner.client.get(`${own}/firewall`)).toMatchObject({
    inbound_policy: 'drop',
    rules: [
      { ports: ['22'], source: ['198.51.100.0/24'] },
      { ports: ['80', '443'], comment: 'Shop' },
    ],
  })

  // The node is over its capacity now, and so takes no more.
  expect((await admin.get(site.nodePath)).memory_allocated).toBe(34 * GIB)
  expect(await admin.invalid('POST', '/api/admin/servers', site.order())).toHaveProperty([
    'limits.memory',
  ])

  // The takeover is of a VM whose address is by now another server's.
  expect(await importing({ vmid: 205, takeover: true }, { vmid: 201 })).toMatchObject([
    { outcome: 'adopted', loose_addresses: [{ reason: 'taken', detail: 'shop.example.com' }] },
    { outcome: 'failed', problem: 'VM 201 belongs to the server shop.example.com.' },
  ])
  expect(vm(205).config.description).toMatch(/^Theirs\.\n\nManaged by/)
  expect(vm(205).config.description).not.toContain(FOREIGN)
  const waiting = `/api/admin/servers?filter[node_id]=${site.node.id}&filter[status]=awaits_acceptance`
  expect(await admin.get(waiting)).toHaveLength(3)

  // A forgotten server's VM gets back the address that was held for it.
  await admin.ok('DELETE', `${pathOf(shop)}?no_purge=1`)
  expect((await unmanaged())[0]).toMatchObject({ vmid: 201, marker: 'forgotten' })
  expect(await importing({ vmid: 201 })).toMatchObject([
    { outcome: 'adopted', loose_addresses: [] },
  ])
  expect(vm(201).config.description.match(/Managed by|\[berth/g)).toHaveLength(2)

  simulated.faults.goOffline()
  expect((await admin.send('GET', `${site.nodePath}/unmanaged-vms`)).status).toBe(503)
})

test('enforces nothing but a suspension until the listed changes are accepted', async ({
  panel,
  admin,
  site,
  simulated,
}) => {
  const { adopt, accept, review, kinds, quiet, writes, vm, verdicts, pathOf } = adoptionOn({
    panel,
    admin,
    site,
  })
  simulated.plant(201, 'tidy')
  simulated.setTraffic(201, { netin: 50 * GIB, netout: 50 * GIB })
  const server = await adopt(201)
  const { client } = site.owner
  const own = `/api/client/servers/${server.id}`
  const build = (body: object) => admin.ok('PATCH', `${pathOf(server)}/settings/build`, body)
  const power = async (state: string) => {
    await client.ok('PATCH', `${own}/state`, { state })
    await quiet()
  }
  expect(await kinds(server)).toEqual([])

  const snapshot = await client.ok('POST', `${own}/snapshots`, { name: 'before' })
  await quiet()
  writes()
  const reinstall = { template_uuid: site.template.uuid, account_password: SERVER_PASSWORD }
  const firewall = { version: 1, inbound_policy: 'accept', outbound_policy: 'accept', rules: [] }
  for (const [method, path, body] of [
    ['PUT', 'firewall', firewall],
    ['POST', 'settings/rename', { hostname: 'other' }],
    ['PUT', 'settings/network', { nameservers: [] }],
    ['PUT', 'settings/password', { password: SERVER_PASSWORD }],
    ['POST', 'settings/reinstall', reinstall],
    ['POST', `snapshots/${snapshot.uuid}/rollback`, {}],
    ['POST', `backups/${snapshot.uuid}/restore`, {}],
  ] as const) {
    expect(await client.conflict(method, `${own}/${path}`, body), path).toContain('has accepted it')
  }

  // What an admin records waits, even across a start.
  await admin.ok('PATCH', pathOf(server), { hostname: 'store.example.com' })
  const changed = await build({
    cpu: 3,
    disk: 21 * GIB,
    bandwidth_limit: MIB,
    bandwidth_usage: MIB,
  })
  expect(changed).toMatchObject({ restart_required: false, bandwidth: { throttled: false } })
  await power('kill')
  await power('start')
  expect(writes()).toEqual(['POST 201/status/stop overrule-shutdown', 'POST 201/status/start'])
  // Nor is it billed for what it sent before.
  expect((await admin.get(pathOf(server))).usages.bandwidth).toBe(MIB)

  await admin.ok('POST', `${pathOf(server)}/settings/suspend`)
  await quiet()
  expect(vm(201)).toMatchObject({ status: 'stopped', config: { onboot: '0' } })
  await admin.ok('POST', `${pathOf(server)}/settings/unsuspend`)
  await quiet()
  expect(vm(201)).toMatchObject({ status: 'running', config: { onboot: '1' } })
  expect(writes().filter((write) => !write.includes('/status/'))).toEqual(
    Array(2).fill('PUT 201/config onboot'),
  )

  const { changes, digest } = await review(server)
  expect(changes).toMatchObject([
    { kind: 'host_keys', severity: 'risk' },
    { kind: 'cpu', from: 2, to: 3 },
    { kind: 'disk', from: 20 * GIB, to: 21 * GIB },
    { kind: 'speed_limit', from: 12.5 * MIB, to: 1_000_000 },
    { kind: 'hostname', from: ['shop.example.com'], to: ['store.example.com'] },
  ])

  // The list follows the VM, and only the list that was read can be accepted.
  simulated.editFirewall(201, { rules: simulated.firewallOf(201).rules.slice(0, 1) })
  expect(await kinds(server)).toContain('rules_replaced')
  expect(await admin.conflict('POST', `${pathOf(server)}/adoption/accept`, { digest })).toContain(
    'out of date',
  )
  await admin.ok('POST', `${pathOf(server)}/adoption`, {})
  await build({ bandwidth_limit: null })
  expect(await kinds(server)).toEqual([])

  const before = { config: vm(201).config, verdicts: verdicts(201) }
  await accept(server)
  const { sshkeys: _, ...unchanged } = before.config
  expect(vm(201)).toMatchObject({ config: unchanged, status: 'running' })
  expect(vm(201).pending).toEqual({})
  expect(verdicts(201)).toEqual(before.verdicts)
  expect(writes().filter((write) => write.includes('/status/'))).toEqual([])
  await client.ok('PUT', `${own}/settings/network`, { nameservers: ['192.0.2.54'] })
  expect(vm(201).config.nameserver).toBe('192.0.2.54')

  // Reading a throttled VM again leaves it no throttle that nothing would lift.
  await build({ bandwidth_limit: MIB, bandwidth_usage: MIB })
  await quiet()
  expect(vm(201).config.net0).toContain('rate=0.95')
  await admin.ok('POST', `${pathOf(server)}/adoption`, {})
  await quiet()
  expect(vm(201).config.net0).toBe(unchanged.net0)
  expect((await review(server)).changes).toMatchObject([{ kind: 'speed_limit', to: 1_000_000 }])
  expect((await build({ bandwidth_usage: 0 })).limits.port_speed).toBe(105)
  expect(await kinds(server)).toEqual([])
})

test('names what could cut an odd VM off, and leaves it its bridge, VLAN and second disk', async ({
  panel,
  admin,
  site,
  simulated,
}) => {
  const { adopt, accept, review, kinds, quiet, vm, verdicts, pathOf } = adoptionOn({
    panel,
    admin,
    site,
  })
  const net0 = 'e1000=BC:24:11:00:00:02,bridge=vmbr1,firewall=1,tag=30'
  simulated.plant(202, 'legacy', { config: { net0 } })
  simulated.plant(203, 'dhcp')
  const [mail, build] = await Promise.all([adopt(202), adopt(203)])

  expect(await kinds(build)).toEqual(['no_address', 'dhcp'])
  await admin.ok('PATCH', `${pathOf(build)}/settings/build`, { ipv4_count: 1 })
  expect(await kinds(build)).toEqual(['unknown_addresses', 'dhcp', 'guest_addresses', 'host_keys'])

  expect((await review(mail)).changes).toMatchObject([
    { kind: 'addresses_blocked', severity: 'risk', from: ['203.0.113.25'] },
    { kind: 'adapters_unplugged', from: ['net1'] },
    { kind: 'rules_dropped', from: ['IN ACCEPT proto=gre', 'GROUP monitoring'] },
    { kind: 'filter_options', severity: 'risk', from: ['dhcp=1'] },
    { kind: 'lists_removed', severity: 'change', from: ['office'] },
    { kind: 'cpu_layout' },
    { kind: 'starts_with_node' },
    { kind: 'cd_drive' },
    { kind: 'unmanaged_disks', severity: 'note', from: ['sata1'] },
    { kind: 'no_cloud_init' },
  ])
  const address = { address: '203.0.113.25', cidr: 24, gateway: '203.0.113.1' }
  await admin.ok('POST', `${site.poolPath}/addresses`, address)
  expect((await review(mail)).loose_addresses).toMatchObject([{ reason: 'free' }])
  await admin.ok('POST', `${pathOf(mail)}/adoption`, {})
  expect(await kinds(mail)).not.toContain('addresses_blocked')

  // Not even between two of the writes is a packet treated otherwise.
  const before = verdicts(202)
  const seen = new Set<string>()
  const stop = simulated.onRequest(() => seen.add(verdicts(202).join()))
  await accept(mail)
  stop()
  expect([...seen.add(verdicts(202).join())]).toEqual([before.join()])
  expect(vm(202)).toMatchObject({ status: 'running', config: { net0, name: 'mail' } })
  expect(vm(202).config.net1).toContain('link_down=1')
  expect(vm(202).config).not.toHaveProperty('ipconfig0')

  const { client } = site.owner
  const own = `/api/client/servers/${mail.id}/settings`
  const refused = await client.conflict('PUT', `${own}/network`, { nameservers: ['192.0.2.54'] })
  expect(refused).toContain('Change this inside the server')
  const reinstall = { template_uuid: site.template.uuid, account_password: SERVER_PASSWORD }
  await client.ok('POST', `${own}/reinstall`, reinstall)
  expect((await settled(admin, mail)).operation.failure).toContain('does not manage')
  expect(vm(202)).toMatchObject({ status: 'running', config: { name: 'mail' } })

  simulated.editMachine(202, { config: { sata1: null } })
  await client.ok('POST', `${own}/reinstall`, reinstall)
  await quiet()
  expect(vm(202).config.ipconfig0).toBe('ip=192.0.2.6/24,gw=192.0.2.1')
  expect(vm(202).config.net0).toMatch(/BC:24:11:00:00:02,bridge=vmbr1,.*tag=30/)
})
