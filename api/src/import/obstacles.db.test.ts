import { randomUUID } from 'node:crypto'
import { PassThrough } from 'node:stream'
import { GIB } from '@berth/contracts'
import { expect, test } from 'vitest'
import { ADMIN, addUser, nodeFields } from '../testing/index.ts'
import {
  convoyAddress,
  convoyNode,
  convoyServer,
  convoyUser,
  listed,
  sell,
  withholdSources,
} from './testing/provider.ts'
import { accessTo, sentences, startScene } from './testing/scene.ts'
import { CONVOY_TOKEN } from './testing/stand-in.ts'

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
