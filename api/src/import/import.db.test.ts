import { GIB } from '@berth/contracts'
import { expect, test } from 'vitest'
import { ADMIN, addToken, addUser, applied, Client, signIn } from '../testing/index.ts'
import { convoyAddress, convoyServer, convoyUser, sell } from './testing/provider.ts'
import { sentences, startScene } from './testing/scene.ts'

const TABLES = [
  'users',
  'locations',
  'nodes',
  'clusters',
  'servers',
  'addresses',
  'imported_records',
  'activity',
]

test('from a dry run, through repeats while Convoy is in charge, to one after the cut-over', async () => {
  const scene = await startScene({ timing: { meter: 100 } })
  const { node, data, vm, run, server } = scene
  const busy = sell(data, node, 11, { usage: 40 * GIB })
  const unpaid = sell(data, node, 12, { status: 'suspended' })
  const leaving = sell(data, node, 13, { user_id: 4 })
  const capped = sell(data, node, 14, { usage: 101 * GIB })
  node.editMachine(514, { config: { net0: `${vm(514)?.config.net0},rate=1` } })
  node.setTraffic(511, { netin: 70 * GIB, netout: 0 })
  const usage = async () => (await server(busy)).usages.bandwidth

  const contents = () => Promise.all(TABLES.map(scene.rows))
  const untouched = await contents()
  const dry = await run({ dryRun: true })
  expect(await contents()).toEqual(untouched)
  expect(scene.writes()).toEqual([])

  const first = await run()
  expect(first).toEqual({ ...dry, dry_run: false })
  expect(first).toMatchObject({ ok: true, machines: { marked: 4, ready: 4, accepted: 0 } })
  expect(scene.writes()).toEqual(
    [511, 512, 513, 514].map((vmid) => `${vmid}/config description digest`),
  )
  const { groups, isos } = data.nodes[0]
  const [older, newer] = groups[0].templates
  expect(await scene.admin.get('/api/admin/nodes/3/template-groups')).toMatchObject([
    {
      uuid: groups[0].uuid,
      templates: { data: [{ uuid: newer.uuid }, { uuid: older.uuid, hidden: true }] },
    },
  ])
  expect(await scene.admin.get('/api/admin/nodes/3/isos')).toMatchObject([{ uuid: isos[0].uuid }])
  // The first admin has made way for Convoy's user 1, with their session and their password.
  expect(await scene.rows('users')).toMatchObject([
    { id: 1, email: 'billing-customer@example.com', root_admin: false, password_hash: null },
    { id: 4 },
    { id: 10_005, email: ADMIN.email, root_admin: true },
  ])
  await signIn(scene.panel.url, ADMIN)

  node.setTraffic(511, { netin: 71 * GIB, netout: 0 })
  await expect.poll(usage).toBe(41 * GIB)
  const again = await run()
  expect(again).toMatchObject({ changes: [], notes: [], records: { servers: { kept: 4 } } })

  // Convoy goes on: Berth must not stop the server whose suspension has ended there.
  unpaid.status = null
  node.editMachine(512, { status: 'running' })
  await expect.poll(async () => (await scene.rows('server_readings'))[1]?.power).toBe('running')
  expect(await server(unpaid)).toMatchObject({ status: 'suspended', pending_changes: null })
  data.servers.splice(data.servers.indexOf(leaving), 1)
  data.addresses = data.addresses.filter(({ id }) => id !== 113)
  node.removeMachine(513)
  data.users[1] = convoyUser(5, 'second@example.com')
  const newcomer = sell(data, node, 15, { user_id: 5, vmid: 513 })
  data.addresses.push(convoyAddress(7, '192.0.2.200', { server_id: 11 }))
  Object.assign(busy, { usage: 42 * GIB, name: 'renamed in Convoy' })
  busy.limits.backups = 5
  node.setTraffic(511, { netin: 72 * GIB, netout: 0 })
  // A reinstall there loses the marker.
  node.editMachine(514, { config: { description: null } })
  await scene.admin.ok('PATCH', `/api/admin/servers/${busy.uuid}`, { name: 'renamed in Berth' })
  const local = await addUser(scene.admin)
  expect(scene.writes()).toEqual([])

  const last = await run({ cutOver: true })
  expect(last).toMatchObject({
    obstacles: [],
    machines: { marked: 2, accepted: 4 },
    records: {
      servers: { made: 1, changed: 2, kept: 1, removed: 1 },
      users: { made: 1, removed: 1 },
    },
  })
  expect(sentences(last.notes)).toContain('Convoy has changed its name, but Berth keeps its own.')
  expect(await applied(scene.admin, busy)).toMatchObject({
    name: 'renamed in Berth',
    awaits_acceptance: false,
    limits: { backups: 5, addresses: { ipv4: [{ id: 111 }, { id: 7 }] } },
  })
  expect(node.firewallOf(511).ipsets['ipfilter-net0']).toHaveLength(2)
  node.setTraffic(511, { netin: 75 * GIB, netout: 0 })
  await expect.poll(usage).toBe(45 * GIB)
  expect(await applied(scene.admin, unpaid)).toMatchObject({ status: null })
  expect(await applied(scene.admin, newcomer)).toMatchObject({ user_id: 5, vmid: 513 })
  expect(await scene.admin.get(`/api/admin/users/${local.id}`)).toMatchObject({
    email: local.email,
  })
  await applied(scene.admin, capped)
  expect(vm(514)?.config.net0).toContain('rate=0.95')
  expect(scene.writes().filter((write) => write.includes('status/'))).toEqual([])

  // From here on a run only adds, and brings back nothing that Berth has deleted or changed.
  await scene.admin.ok('PATCH', `/api/admin/servers/${capped.uuid}/settings/build`, {
    bandwidth_limit: 0,
  })
  await applied(scene.admin, capped)
  expect(vm(514)?.config.net0).not.toContain('rate=')
  await scene.admin.ok('DELETE', `/api/admin/servers/${unpaid.uuid}?no_purge=1`)
  Object.assign(busy, { status: 'suspended', usage: 0 })
  data.servers.splice(data.servers.indexOf(newcomer), 1)
  const late = sell(data, node, 16)
  data.users.push(convoyUser(6, local.email))
  expect(await run()).toMatchObject({
    ok: true,
    cut_over: true,
    records: { servers: { made: 1, changed: 0, removed: 0, skipped: 1 } },
  })
  expect(await scene.rows('servers')).toMatchObject([
    { id: 11, status: null, bandwidth_used: 45 * GIB },
    { id: 14, bandwidth_limit: null },
    { id: 15 },
    { id: 16, uuid: late.uuid, awaits_acceptance: false },
  ])

  expect(await scene.admin.get(`/api/admin/users/${local.id}`)).toMatchObject({
    email: local.email,
  })

  data.servers = [convoyServer(11)]
  await expect(run()).rejects.toThrow('This is not the panel that was imported')
})

test('Convoy keeps its say until the cut-over, and loses it then, also over servers that miss it', async () => {
  const scene = await startScene()
  const { node, data, run, server } = scene
  const early = sell(data, node, 11)
  const restoring = sell(data, node, 12)
  // Its guest may answer on addresses that Convoy never recorded.
  const unfiltered = sell(data, node, 13)
  node.editFirewall(513, { options: {}, ipsets: {} })
  const squatter = sell(data, node, 14)
  const allowed = ['192.0.2.14', '192.0.2.77'].map((cidr) => ({ cidr, nomatch: false }))
  node.editFirewall(514, { ipsets: { 'ipfilter-net0': allowed } })
  data.addresses.push(convoyAddress(77, '192.0.2.77'))
  node.editMachine(514, { config: { ide2: `${node.isoStorage}:iso/own.iso,media=cdrom` } })
  data.users.push(convoyUser(2, 'stranger@example.com'), convoyUser(3, ADMIN.email))
  const resident = await addUser(scene.admin)
  const stream = await resident.client.listen()

  const first = await run()
  expect(first.obstacles).toMatchObject([
    { problem: expect.stringContaining('would lose any address but 192.0.2.13') },
    { problem: expect.stringMatching(/addresses blocked.*discs ejected/) },
  ])
  // It would go on hearing of the changes of user 2, who is someone else now.
  await expect.poll(() => stream.ended).toBe(true)

  const review = `/api/admin/servers/${early.uuid}/adoption`
  await scene.admin.ok('POST', `${review}/accept`, await scene.admin.get(review))
  await applied(scene.admin, early)
  Object.assign(early, { status: 'suspended', user_id: 4 })
  early.limits.cpu = 4
  node.editMachine(511, { status: 'stopped', config: { cores: '4' } })
  restoring.status = 'restoring_backup'
  data.users[0].root_admin = true
  const { token } = await (await addToken(scene.admin)).client.ok(
    'POST',
    '/api/application/users/1/generate-sso-token',
  )
  const browser = new Client(scene.panel.url)
  await browser.fetch(`/authenticate?token=${token}`, { redirect: 'manual' })
  await browser.get('/api/client/servers')

  const last = await run({ cutOver: true })
  expect(sentences(last.notes)).toContain('stays an admin')
  expect(await server(early)).toMatchObject({
    status: 'suspended',
    user_id: 4,
    limits: { cpu: 4 },
    awaits_acceptance: false,
  })
  expect(await scene.rows('activity')).toContainEqual(
    expect.objectContaining({ summary: 'Handed over the server', user_id: 4 }),
  )
  // On the embedded database, the panel has restarted on another port.
  const returning = new Client(scene.panel.url)
  for (const [name, value] of browser.cookies) returning.cookies.set(name, value)
  expect((await returning.send('GET', '/api/admin/users')).status).toBe(401)

  // What a VM uses is not for sale, though Convoy lists it as free.
  expect(await scene.admin.get('/api/admin/address-pools/2/addresses?filter[state]=free')).toEqual(
    [],
  )
  await scene.admin.ok('PATCH', `/api/admin/servers/${squatter.uuid}/settings/build`, { cpu: 6 })
  await applied(scene.admin, squatter)
  expect(
    await scene.admin.ok('POST', `/api/admin/servers/${squatter.uuid}/adoption`, {}),
  ).toMatchObject({
    limits: { cpu: 6, addresses: { ipv4: [{ id: 114 }, { id: 77 }] } },
  })

  await scene.admin.ok('PATCH', `/api/admin/servers/${unfiltered.uuid}/settings/build`, { cpu: 8 })
  expect(await scene.rows('activity')).toContainEqual(
    expect.objectContaining({ summary: expect.stringContaining('until an admin accepts') }),
  )

  // Clearing out Convoy must not cost Berth a server, nor free its address.
  data.servers.splice(data.servers.indexOf(restoring), 1)
  data.addresses[1].server_id = null
  const location = await scene.admin.ok('POST', '/api/admin/locations', { short_code: 'fra' })
  data.locations.push({ id: 2, short_code: 'fra', description: null })
  await run({ trustAddresses: true })
  expect(await scene.rows('locations')).toMatchObject([{ id: 1 }, { id: 2 }, { id: location.id }])
  expect(await server(restoring)).toMatchObject({ limits: { addresses: { ipv4: [{ id: 112 }] } } })
  await applied(scene.admin, unfiltered)
  expect(node.firewallOf(513).ipsets['ipfilter-net0']).toMatchObject([{ cidr: '192.0.2.13' }])
  expect(scene.vm(513)?.pending).toMatchObject({ cores: '8' })
})
