import { randomUUID } from 'node:crypto'
import { PassThrough } from 'node:stream'
import { GIB } from '@berth/contracts'
import { expect, test } from 'vitest'
import { ADMIN, addToken, addUser, applied, Client, nodeFields, signIn } from '../testing/index.ts'
import {
  convoyAddress,
  convoyNode,
  convoyServer,
  convoyUser,
  listed,
  sell,
  withholdSources,
} from './testing/provider.ts'
import { accessTo, startScene } from './testing/scene.ts'
import { CONVOY_TOKEN } from './testing/stand-in.ts'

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

function sentences(entries: Record<string, string>[]) {
  return entries.map((entry) => Object.values(entry).join(': ')).join('\n')
}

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

test("what Berth's rules would refuse is carried over or reported", async () => {
  const scene = await startScene({ peers: ['pve2'] })
  const { node, data, run, server } = scene
  const peer = node.peers[0]
  data.nodes.push(convoyNode(5, peer), { ...convoyNode(6, node), name: 'unasked' })
  await scene.giveAccess({ ' HOST-3': accessTo(node), 5: accessTo(peer) })
  Object.assign(data.nodes[0], { memory: GIB, coterm_id: 2 })
  data.coterms.push({
    id: 2,
    name: 'Gate',
    fqdn: 'gate.example.com',
    port: 2115,
    is_tls_enabled: true,
  })
  const { templates } = data.nodes[0].groups[0]
  templates.push({ ...listed('Newer', 3), vmid: 9000 }, { ...listed('Lost', 4), vmid: 9999 })
  data.nodes[0].isos.push({ uuid: randomUUID(), name: 'Lost', file_name: 'lost.iso', hidden: 0 })
  data.users.push(
    convoyUser(6, 'Second@Example.com', { name: `Tab\tand\0 ${'x'.repeat(200)}` }),
    convoyUser(8, ADMIN.email.toUpperCase()),
    convoyUser(9, 'boss@example.com', { root_admin: 1 }),
  )
  const odd = sell(data, node, 11, { user_id: 6, name: '🙂'.repeat(50), limits: { bandwidth: 0 } })
  odd.hostname = 'under_score'
  const onPeer = sell(data, peer, 12, { node_id: 5 })
  const failed = sell(data, node, 13, { status: 'restore_failed' })
  const installing = sell(data, node, 14, { status: 'installing' })
  const vanished = sell(data, node, 15)
  node.removeMachine(515)
  const grown = sell(data, node, 16, { limits: { cpu: 1 } })
  sell(data, node, 17)
  node.editMachine(517, { config: { description: '[berth installation=trial server=x vmid=517]' } })
  sell(data, node, 18)
  sell(data, peer, 19)
  data.servers.push(convoyServer(20, { vmid: 518, node_id: 5 }), convoyServer(21, { node_id: 6 }))
  data.pools.push({ id: 4, name: 'Spare', node_ids: [3] })
  data.addresses.push(
    convoyAddress(1, '192.0.2.11', { address_pool_id: 4 }),
    convoyAddress(2, '192.0.2.1'),
    convoyAddress(3, '198.51.100.9', { mac_address: 'none' }),
    convoyAddress(4, '2001:DB8:0::'),
    convoyAddress(5, '2001:db8::5'),
    convoyAddress(6, '192.0.2.99', { cidr: 64 }),
  )

  const report = await run({ cutOver: true })
  expect(report.ok).toBe(false)
  expect(
    report.obstacles.map(({ subject, problem }) => `${subject.replace(/ \(.*/, '')}: ${problem}`),
  ).toEqual(
    [
      "node unasked: Convoy's API withholds its token.",
      'server web-14: Convoy is at work on it (installing).',
      'server web-18: The server web-20 has VMID 518 too',
      'server web-20: The server web-18 has VMID 518 too',
      'server web-17: VM 517 is managed by another Berth installation.',
      'server web-19: VM 519 is on node pve2',
      'template Lost: host-3 has no template 9999',
      'ISO Lost: Storage',
      'address 192.0.2.99: With the prefix 64',
      'address 192.0.2.11: It overlaps entry 111 of pool 2',
      'address 2001:db8::5: It overlaps entry 4',
      'server web-13: Its status is restore_failed.',
      'server web-16: Accepting it could do harm: cpu (2 → 1).',
    ].map((start) => expect.stringContaining(start)),
  )
  expect(report.records.servers).toMatchObject({ made: 5, skipped: 6 })
  for (const note of [
    '"Second@Example.com" is also that of user 4',
    'keeps their name, password and rights',
    'An admin cannot use single sign-on',
    'attach its nodes: host-3',
    'Its VM 515 is gone',
    'more memory than it offers',
    'It is now attached to node 5',
    'Its MAC "none" is not valid',
  ]) {
    expect(sentences(report.notes)).toContain(note)
  }

  expect(await scene.rows('users')).toMatchObject([
    { id: 1 },
    { id: 4, email: 'second@example.com' },
    { id: 6, email: 'user-6@import.invalid', name: `Tab and ${'x'.repeat(183)}` },
    { id: 8, email: ADMIN.email, root_admin: true },
    { id: 9, root_admin: true },
  ])
  expect(await server(odd)).toMatchObject({
    name: '🙂'.repeat(40),
    hostname: 'web-11.example.com',
    user_id: 6,
    limits: { bandwidth: null, snapshots: null, mac_address: 'bc:24:11:00:00:11' },
  })
  expect(await server(onPeer)).toMatchObject({ node_id: 5, awaits_acceptance: false })
  expect(await server(failed)).toMatchObject({ status: 'restore_failed', awaits_acceptance: true })
  expect(await server(vanished)).toMatchObject({ has_machine: false })
  const nodes = await scene.rows('nodes')
  expect(nodes).toMatchObject([
    { id: 3, coterm_id: null },
    { id: 5, cluster_id: nodes[0].cluster_id },
  ])
  expect((await scene.rows('templates')).map(({ name }) => name)).toContain('Newer (2)')
  const free = await scene.admin.get('/api/admin/address-pools/2/addresses?filter[state]=free')
  expect(free.map(({ address }) => address)).toEqual(['198.51.100.9', '2001:db8::'])

  installing.status = null
  node.editMachine(516, { config: { cores: '1' } })
  expect((await run({ takeover: true })).machines).toMatchObject({
    marked: 2,
    accepted: 3,
    waiting: 1,
  })
  expect(await server(installing)).toMatchObject({ limits: { addresses: { ipv4: [{ id: 114 }] } } })
  expect(await server(grown)).toMatchObject({ awaits_acceptance: false })
  const delays = async () => (await scene.rows('servers')).filter(({ sync_after }) => sync_after)
  expect(await delays()).toHaveLength(5)
  await scene.admin.ok('POST', `/api/admin/servers/${grown.uuid}/settings/suspend`)
  expect(await delays()).toHaveLength(4)
})

test("Berth's own records make way or stop the import, and a terminal is asked for secrets", async () => {
  const scene = await startScene()
  const { node, data, run } = scene
  sell(data, node, 11)
  const claimant = await addUser(scene.admin)
  await claimant.client.ok('PUT', '/api/client/account', {
    name: 'Stranger',
    email: 'Billing-Customer@example.com',
    current_password: claimant.credentials.password,
  })
  await expect(run()).rejects.toThrow(/not confirmed it:\n.*billing-customer@example.com \(2\)/i)
  await scene.admin.ok('DELETE', `/api/admin/users/${claimant.id}`)

  await scene.admin.ok('POST', '/api/admin/locations', { short_code: 'own' })
  const location = await scene.admin.ok('POST', '/api/admin/locations', { short_code: 'AMS' })
  const own = await scene.admin.ok('POST', '/api/admin/nodes', nodeFields(node, location.id))
  const ownPath = `/api/admin/nodes/${own.id}`
  const order = { should_create_server: false, node_id: own.id, vmid: 999, user_id: 1, name: 'own' }
  const { uuid } = await scene.admin.ok('POST', '/api/admin/servers', order)
  // Though known to Convoy as 8, the owner would leave the id 1 to a stranger.
  data.users.push(convoyUser(8, ADMIN.email))
  await expect(run()).rejects.toThrow(
    /admin@example.com \(1\) has servers.*\n.*is one of Convoy's nodes/,
  )
  await scene.admin.ok('DELETE', `/api/admin/servers/${uuid}?no_purge=1`)
  await scene.admin.ok('DELETE', ownPath)

  await scene.giveAccess({ 'host-3': { ...accessTo(node), fingerprint: null } })
  expect(sentences((await run({ dryRun: true })).obstacles)).toContain(node.fingerprint)
  await scene.giveAccess({ 'host-4': accessTo(node) })
  await expect(run()).rejects.toThrow('"host-4" names no node. Convoy has: host-3 (3).')
  expect(scene.writes()).toEqual([])

  withholdSources(data.nodes[0])
  await scene.giveAccess({ 'host-3': accessTo(node) })
  expect(sentences((await run({ dryRun: true })).obstacles)).toMatch(
    /Older.*its VMID.*"templates".*\n.*Newer.*\n.*Rescue.*its file name/,
  )

  const [first, second] = node.templates.map(({ vmid }) => vmid)
  const stdin = Object.assign(new PassThrough(), { isTTY: true })
  const answers = [
    CONVOY_TOKEN,
    'y',
    'no token id',
    node.tokenId,
    'mistyped',
    'Y',
    node.tokenId,
    node.secret,
    '12345',
    ` ${second}`,
    first,
    'systemrescue-amd64.iso',
  ]
  let screen = ''
  function write(text: string) {
    screen += text
    if (/[:?\]] $/.test(text)) setImmediate(() => stdin.write(`${answers.shift()}\r`))
  }
  const env = { ...scene.env, BERTH_IMPORT_TOKEN: '' }
  expect(await run({ nodes: undefined }, { env, stdin, stderr: { write } })).toMatchObject({
    ok: true,
  })
  expect(screen).toContain(node.fingerprint)
  expect(screen).toContain('Must look like user@realm!token.')
  for (const secret of [CONVOY_TOKEN, 'mistyped', node.secret]) expect(screen).not.toContain(secret)
  expect(await scene.rows('templates')).toMatchObject([
    { name: 'Older', vmid: second },
    { name: 'Newer', vmid: first },
  ])
  // A repeat needs none of the answers again.
  expect(await run({ nodes: undefined, dryRun: true })).toMatchObject({
    ok: true,
    records: { templates: { kept: 2 }, isos: { kept: 1 } },
  })
  expect(await scene.rows('nodes')).toMatchObject([
    { id: 3, location_id: 1, tls_fingerprint: node.fingerprint },
  ])
  expect(await scene.rows('locations')).toMatchObject([
    { id: 1, short_code: 'AMS' },
    { id: 102, short_code: 'own' },
  ])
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
