import { GIB, MIB } from '@berth/contracts'
import { describe, expect } from 'vitest'
import { SERVER_PASSWORD, settled, test } from '../../testing/index.ts'

const SERVERS = '/api/admin/servers'
const KEY =
  'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcH token:42 ops@example.com'

describe('creating a server', () => {
  test('replies at once, and ends with a running VM as ordered', async ({ admin, site }) => {
    const created = await site.create({ ssh_keys: `\r\n${KEY}\r\n${KEY}\r\n` })
    expect(created).toMatchObject({
      id: created.uuid.slice(0, 8),
      uuid_short: created.uuid.slice(0, 8),
      status: 'installing',
      user: { data: { id: site.owner.id } },
      node: { data: { id: site.node.id, memory_allocated: GIB, disk_allocated: 20 * GIB } },
    })

    const server = await settled(admin, created)
    expect(server).toMatchObject({ status: null, power: 'running' })
    expect(server.operation.steps.map(({ name, state }) => `${name}:${state}`)).toEqual(
      ['prepare', 'clone', 'hardware', 'disk', 'media', 'guest', 'firewall', 'start'].map(
        (name) => `${name}:done`,
      ),
    )
    const [machine, ...others] = site.simulated.machines()
    expect(others).toEqual([])
    expect(machine).toMatchObject({ vmid: server.vmid, status: 'running' })
    expect(machine.config).toMatchObject({
      name: 'web-1.example.com',
      cores: '2',
      memory: '1024',
      ciuser: 'debian',
      ipconfig0: 'ip=192.0.2.10/24,gw=192.0.2.1',
      scsi0: expect.stringContaining('size=20G'),
      description: expect.stringContaining(server.uuid),
    })
    expect(decodeURIComponent(machine.config.sshkeys).trim()).toBe(KEY)
    expect(machine.config.net0.toLowerCase()).toContain(server.limits.mac_address)
    expect(site.simulated.acceptsPassword(server.vmid, SERVER_PASSWORD)).toBe(true)
  })

  test('keeps the password encrypted, and only until it is applied', async ({
    panel,
    admin,
    site,
  }) => {
    const clone = site.simulated.faults.holdNextTask('qmclone')
    const server = await site.create()
    const stored = () =>
      panel.services.db.query
        .selectFrom('operations')
        .selectAll()
        .where('server_id', '=', server.internal_id)
        .executeTakeFirstOrThrow()

    expect((await stored()).sealed_secret).toMatch(/^v1:/)
    expect(JSON.stringify(await stored())).not.toContain('Blue7')
    await clone.started
    clone.release()
    await settled(admin, server)
    expect((await stored()).sealed_secret).toBeNull()
    expect(panel.logLines.join('')).not.toMatch(new RegExp(`Blue7|${site.simulated.secret}`))
  })

  test('with only an IPv6 address, installs with that and no IPv4 settings', async ({
    admin,
    site,
  }) => {
    const address = await admin.ok('POST', `${site.poolPath}/addresses`, {
      address: '2001:db8::20',
      cidr: 64,
      gateway: '2001:db8::1',
    })
    const server = await site.install({ limits: { ipv4_count: 0, address_ids: [address.id] } })

    expect(server.limits.addresses).toMatchObject({ ipv4: [], ipv6: [{ address: '2001:db8::20' }] })
    expect(site.simulated.machines()).toMatchObject([
      { status: 'running', config: { ipconfig0: 'ip6=2001:db8::20/64,gw6=2001:db8::1' } },
    ])
  })

  test("applies a whole IPv6 subnet, its address's MAC and its pool's VLAN", async ({
    admin,
    site,
  }) => {
    await admin.ok('PUT', site.poolPath, { name: 'tagged', vlan: 100 })
    await admin.ok('POST', `${site.poolPath}/addresses`, {
      address: '2001:DB8:1:0::',
      cidr: 64,
      gateway: '2001:db8:1::1',
      mac_address: '02-00-00-AA-BB-CC',
    })
    const server = await site.install({
      limits: { ipv4_count: 0, ipv6_count: 1 },
      start_on_completion: false,
    })

    expect(server).toMatchObject({
      power: 'stopped',
      host_address: '2001:db8:1::2',
      limits: { mac_address: '02:00:00:aa:bb:cc' },
    })
    const [{ config }] = site.simulated.machines()
    expect(config.ipconfig0).toContain('ip6=2001:db8:1::2/64')
    expect(config.net0).toMatch(/02:00:00:AA:BB:CC.*tag=100/i)
  })

  test('eight at once for five addresses make five servers and three refusals', async ({
    panel,
    admin,
    site,
  }) => {
    const replies = await Promise.all(
      Array.from({ length: 8 }, (_, n) =>
        admin.send('POST', SERVERS, site.order({ name: `s${n}` })),
      ),
    )
    const made = replies.filter(({ status }) => status === 200).map(({ body }) => body.data)
    const refused = replies.filter(({ status }) => status === 422).map(({ body }) => body.errors)

    expect(
      made
        .map((server) => server.limits.addresses.ipv4[0].address)
        .toSorted((a, b) => a.localeCompare(b)),
    ).toEqual([10, 11, 12, 13, 14].map((last) => `192.0.2.${last}`))
    expect(refused).toEqual(
      Array.from({ length: 3 }, () => ({
        'limits.ipv4_count': ["This node's pools have no free IPv4 address."],
      })),
    )
    expect(await admin.get(site.nodePath)).toMatchObject({
      servers_count: 5,
      memory_allocated: 5 * GIB,
    })
    const logged = panel.services.db.query
      .selectFrom('activity')
      .select('id')
      .where('user_id', '=', site.owner.id)
    expect(await logged.where('event', '=', 'server.create').execute()).toHaveLength(5)

    for (const server of made) expect((await settled(admin, server)).status).toBeNull()
    expect(site.simulated.machines().map(({ status }) => status)).toEqual(Array(5).fill('running'))
  })

  test('counts overallocation as capacity, which then cannot be taken back', async ({
    admin,
    site,
  }) => {
    await admin.ok('PUT', site.nodePath, {
      ...site.fields,
      memory: 2 * GIB,
      memory_overallocate: 50,
    })
    // Its install is not what is tested.
    site.simulated.faults.hang(/\/config$/)
    await site.create({ limits: { memory: 3 * GIB } })
    expect(await admin.invalid('POST', SERVERS, site.order())).toEqual({
      'limits.memory': `${site.node.name} has only 0 B of memory left.`,
    })
    expect(
      await admin.invalid('PUT', site.nodePath, {
        ...site.fields,
        memory: 2 * GIB,
        memory_overallocate: 0,
      }),
    ).toEqual({
      memory: 'Servers on this node already have 3 GiB of memory.',
    })
  })

  test('names each bad field, and leaves nothing behind', async ({ admin, site }) => {
    const [{ id: addressId }] = await admin.get(`${site.poolPath}/addresses`)
    await admin.ok('PUT', `${site.poolPath}/addresses/${addressId}/reservation`, { note: 'router' })
    const cases = [
      [{ name: ' ' }, 'name', 'required'],
      [{ name: 'x'.repeat(41) }, 'name', 'at most 40'],
      [{ hostname: '-web.example.com' }, 'hostname', 'inner hyphens'],
      [{ account_password: 'pässwörd-1' }, 'account_password', 'ASCII'],
      [{ ssh_keys: '-----BEGIN OPENSSH PRIVATE KEY-----' }, 'ssh_keys', 'private key'],
      [{ user_id: 999_999 }, 'user_id', 'no such user'],
      [{ node_id: 999_999 }, 'node_id', 'no such node'],
      [{ template_uuid: site.group.uuid }, 'template_uuid', 'no such template'],
      [{ vmid: 99 }, 'vmid', 'at least 100'],
      [{ vmid: site.template.vmid }, 'vmid', 'already has a VM'],
      [{ should_create_server: false }, 'vmid', 'required'],
      [{ limits: { cpu: 1.5 } }, 'limits.cpu', 'whole number'],
      [{ limits: { memory: 512 } }, 'limits.memory', 'at least 16 MiB'],
      [{ limits: { disk: GIB } }, 'limits.disk', 'needs a disk of at least'],
      [{ limits: { disk: 401 * GIB } }, 'limits.disk', 'only 400 GiB of disk left'],
      [{ limits: { ipv4_count: 5 } }, 'limits.ipv4_count', 'only 4 free IPv4 addresses'],
      [{ limits: { address_ids: [addressId] } }, 'limits.address_ids', 'reserved (router)'],
      [{ limits: { address_ids: [999_999] } }, 'limits.address_ids', 'No pool of this node'],
    ] as const
    for (const [changes, field, words] of cases) {
      expect(await admin.invalid('POST', SERVERS, site.order(changes))).toEqual({
        [field]: expect.stringContaining(words),
      })
    }
    expect(await admin.get(site.nodePath)).toMatchObject({ servers_count: 0 })
    expect(await site.freeAddresses()).toHaveLength(4)
  })

  test('takes input as billing modules send it', async ({ site }) => {
    const server = await site.create({
      name: '  padded  ',
      hostname: 'dotless',
      description: '',
      vmid: null,
      user_id: String(site.owner.id),
      start_on_completion: 0,
      should_create_server: null,
      limits: { cpu: '4', memory: 512 * MIB + 5, snapshots: 0, backups: null, bandwidth: 0 },
    })
    expect(server).toMatchObject({
      name: 'padded',
      description: null,
      limits: { cpu: 4, memory: 512 * MIB, snapshots: 0, backups: null, bandwidth: null },
    })
  })

  test('refuses addresses that one adapter cannot carry together', async ({ admin, site }) => {
    const add = (pool: string, address: string, mac_address = '') =>
      admin.ok('POST', `${pool}/addresses`, {
        address,
        cidr: 24,
        gateway: '198.51.100.1',
        mac_address,
      })
    const tagged = await admin.ok('POST', '/api/admin/address-pools', {
      name: 'v',
      vlan: 7,
      node_ids: [site.node.id],
    })
    const first = await add(site.poolPath, '198.51.100.2', '02:00:00:00:00:02')
    const otherMac = await add(site.poolPath, '198.51.100.3', '02:00:00:00:00:03')
    const otherVlan = await add(`/api/admin/address-pools/${tagged.id}`, '198.51.100.4')
    const withFirst = ({ id }) =>
      admin.invalid('POST', SERVERS, site.order({ limits: { address_ids: [first.id, id] } }))

    expect(await withFirst(otherMac)).toEqual({
      'limits.address_ids': '198.51.100.3 has another MAC than the others.',
    })
    expect(await withFirst(otherVlan)).toEqual({
      'limits.address_ids': '198.51.100.4 is on another VLAN than the others.',
    })
  })

  test('takes the next free addresses from a VLAN that has them all', async ({ admin, site }) => {
    const pool = await admin.ok('POST', '/api/admin/address-pools', {
      name: 'dual',
      vlan: 20,
      node_ids: [site.node.id],
    })
    const addresses = `/api/admin/address-pools/${pool.id}/addresses`
    await admin.ok('POST', addresses, {
      address: '198.51.100.2',
      cidr: 24,
      gateway: '198.51.100.1',
    })
    await admin.ok('POST', addresses, { address: '2001:db8::2', cidr: 64, gateway: 'fe80::1' })

    expect((await site.create()).host_address).toBe('192.0.2.10')
    expect((await site.create({ limits: { ipv6_count: 1 } })).host_address).toBe('198.51.100.2')
  })

  test('never gives out a VMID twice, nor one that the node has', async ({ admin, site }) => {
    const first = await site.install()
    await admin.ok('DELETE', `${SERVERS}/${first.id}?no_purge=1`)
    site.simulated.removeMachine(first.vmid)
    const chosen = await site.create({ vmid: first.vmid + 1 })
    site.simulated.addMachine(first.vmid + 2)

    expect(await admin.invalid('POST', SERVERS, site.order({ vmid: chosen.vmid }))).toEqual({
      vmid: 'Another server has this VMID.',
    })
    expect((await site.install()).vmid).toBe(first.vmid + 3)
  })
})
