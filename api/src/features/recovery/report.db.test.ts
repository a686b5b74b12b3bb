import { PassThrough } from 'node:stream'
import { GIB } from '@berth/contracts'
import { expect, test } from 'vitest'
import { recovery } from '../../commands/recovery.ts'
import { serverWithBackups } from '../../testing/backups.ts'
import {
  addUser,
  adminPath,
  applied,
  clientPath,
  gone,
  ipv4Of,
  onPostgres,
  settled,
} from '../../testing/index.ts'
import { effectsIn, REPORT, startWorld } from './testing/world.ts'

const ACCEPT = `${REPORT}/accept`
const RULES = [
  { direction: 'in', action: 'accept', protocol: 'icmp', comment: 'Ping' },
  { direction: 'in', action: 'accept', protocol: 'tcp', ports: '22', comment: 'Office' },
  { direction: 'in', action: 'accept', protocol: 'udp', ports: '53', enabled: false },
]

test('after a day that the backup missed, the panel follows its nodes and sells on without a clash', {
  timeout: 180_000,
}, async () => {
  const world = await startWorld()
  const { admin, owner, site, simulated, second } = world
  const build = async (server, changes) => {
    await admin.ok('PATCH', `${adminPath(server)}/settings/build`, changes)
    await applied(admin, server)
  }
  const setFirewall = async (server, version, rules) => {
    const policies = { inbound_policy: 'drop', outbound_policy: 'accept' }
    await owner.ok('PUT', `${clientPath(server)}/firewall`, { version, ...policies, rules })
  }
  const suspension = async (server, action) => {
    await admin.ok('POST', `${adminPath(server)}/settings/${action}`)
    await applied(admin, server)
  }
  const snapshot = async (server, name) => {
    const { uuid } = await owner.ok('POST', `${clientPath(server)}/snapshots`, { name })
    await settled(admin, server)
    return uuid
  }

  const names = ['same', 'resized', 'deleted', 'moved', 'paid', 'unpaid']
  const [same, resized, deleted, moved, paid, unpaid] = await Promise.all(
    names.map((name) => site.install({ name })),
  )
  const copied = await serverWithBackups(world, { name: 'copied' })
  const [pruned, kept] = [await copied.backUp('Pruned'), await copied.backUp('Kept')]
  const oldSnapshot = await snapshot(copied.server, 'Old')
  await Promise.all([
    setFirewall(same, 0, RULES),
    setFirewall(resized, 0, RULES),
    suspension(paid, 'suspend'),
  ])
  await world.backUp()

  const [freed] = ipv4Of(deleted)
  await admin.ok('DELETE', adminPath(deleted))
  await gone(admin, deleted)
  const lostUser = await addUser(admin)
  const lost = await site.install({ name: 'lost', user_id: lostUser.id })
  expect(ipv4Of(lost)).toEqual([freed])
  await admin.ok('POST', `${adminPath(moved)}/move`, { node_id: second.id })
  await settled(admin, moved)
  await Promise.all([
    build(resized, { cpu: 4, memory: 2 * GIB, disk: 30 * GIB, ipv4_count: 2 }),
    build(moved, { memory: 3 * GIB }),
    suspension(paid, 'unsuspend'),
    suspension(unpaid, 'suspend'),
    owner.ok('DELETE', pruned.path),
    owner.ok('PATCH', kept.path, { is_locked: true }),
  ])
  await setFirewall(resized, 1, [...RULES, { ...RULES[1], ports: '443' }])
  await owner.ok('POST', `${clientPath(resized)}/settings/rename`, { hostname: 'new.example.com' })
  await owner.ok('DELETE', `${copied.serverPath}/snapshots/${oldSnapshot}`)
  await copied.idle()
  const newSnapshot = `recovered-${(await snapshot(copied.server, 'New')).slice(0, 8)}`
  await expect.poll(() => simulated.archives().length).toBe(1)
  const [, gained] = ipv4Of(await world.read(resized))
  const machines = simulated.machines()

  await world.restore()
  await world.signInAgain()
  const first = await admin.get(REPORT)
  expect(effectsIn(first)).toEqual({
    resized: [
      `Give it ${gained}.`,
      'Take its CPU, memory, disk, hostname and firewall rules from the VM.',
    ],
    deleted: [
      `Take ${freed} away from it.`,
      'Close it to its owner as “deletion failed”. Its record stays until you delete it.',
    ],
    [lost.vmid]: [
      `Reserve ${freed} for it.`,
      'Keep the VM, and never give out its VMID. Adopt it to make it a server.',
    ],
    moved: [
      `Record that it is VM ${moved.vmid} on ${second.name}.`,
      'Take its memory from the VM.',
    ],
    paid: ['End its suspension, as its VM is in use. Suspend it again if it is still unpaid.'],
    unpaid: ['Suspend it, as its VM is stopped and kept from starting, like a suspended one.'],
    copied: [
      'Mark the snapshot “Old” as gone.',
      `List a newer snapshot as “${newSnapshot}”.`,
      'Mark the backup “Pruned” as gone.',
      'Lock the backup “Kept”.',
    ],
  })
  // Reading it has changed nothing.
  expect((await world.read(resized)).limits.cpu).toBe(2)

  const unmend = { config: { cores: String(world.vm(same)?.config.cores) } }
  simulated.editMachine(same.vmid, { config: { cores: '8' } })
  expect(await admin.conflict('POST', ACCEPT, { digest: first.digest })).toContain('has changed')
  simulated.editMachine(same.vmid, unmend)
  expect(world.writes()).toEqual([])
  const twice = await Promise.all(
    [1, 2].map(() => admin.send('POST', ACCEPT, { digest: first.digest })),
  )
  expect(twice.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([204, 409])
  expect(await admin.get(REPORT)).toBeNull()
  const activity = await admin.get('/api/admin/activity')
  expect(activity.filter(({ event }) => event === 'recovery.accept')).toHaveLength(1)

  // The deleted server's record goes, and still its address is not handed out.
  await admin.ok('DELETE', adminPath(deleted))
  await gone(admin, deleted)
  const user = await addUser(admin)
  const next = await site.install({ name: 'next', user_id: user.id })
  expect(user.id).toBeGreaterThan(lostUser.id)
  expect(next.internal_id).toBeGreaterThan(lost.internal_id)
  expect(next.vmid).toBeGreaterThan(lost.vmid)
  expect([freed, gained]).not.toContain(ipv4Of(next)[0])

  // Every setting is applied once more, and none of them takes anything back.
  const living = [same, resized, moved, paid, unpaid]
  const stale_aspects = ['hardware', 'disk', 'media', 'guest', 'firewall', 'suspend']
  const firewall = simulated.firewallOf(resized.vmid)
  await world.db.query.updateTable('servers').set({ stale_aspects }).execute()
  const now = await Promise.all(living.map((server) => applied(admin, server)))
  expect(simulated.machines().filter(({ vmid }) => vmid !== next.vmid)).toEqual(machines)
  expect(simulated.firewallOf(resized.vmid)).toEqual(firewall)
  expect(now).toMatchObject([
    { status: null, awaits_acceptance: false },
    { limits: { cpu: 4, memory: 2 * GIB, disk: 30 * GIB }, awaits_acceptance: false },
    { node_id: second.id },
    { status: null },
    { status: 'suspended' },
  ])
  const { rules } = await owner.get(`${clientPath(resized)}/firewall`)
  expect(rules.slice(0, 2).map(({ comment }) => comment)).toEqual(['Ping', 'Office'])
  expect(rules).toContainEqual(expect.objectContaining({ enabled: false }))

  const imported = { machines: [{ vmid: lost.vmid, user_id: user.id }] }
  const [adopted] = await admin.ok('POST', `${site.nodePath}/unmanaged-vms/import`, imported)
  expect(ipv4Of(await admin.get(`/api/admin/servers/${adopted.server.id}`))).toEqual([freed])
})

test('a node that does not answer stays paused by itself, until its own report is accepted', {
  timeout: 180_000,
}, async () => {
  const world = await startWorld()
  const { admin, owner, site, simulated, second, env } = world
  const [home, away] = await Promise.all(['home', 'away'].map((name) => site.install({ name })))
  await admin.ok('POST', `/api/admin/servers/${away.uuid}/move`, { node_id: second.id })
  await settled(admin, away)
  await applied(admin, away)
  await world.backUp()
  await admin.ok('PATCH', `/api/admin/servers/${away.uuid}/settings/build`, { memory: 2 * GIB })
  await applied(admin, away)

  const mend = simulated.peers[0].faults.goOffline()
  await world.restore()
  await world.signInAgain()

  /** On PostgreSQL the panel goes on running, and learns of the acceptance as any process would. */
  async function command(options = {}) {
    const stdout = new PassThrough()
    if (!onPostgres) await world.stop()
    await recovery({ env, stdout }, options).finally(() => onPostgres || world.start())
    return String(stdout.read())
  }
  const accept = (printed: string) => command({ accept: /--accept (\w+)/.exec(printed)?.[1] })
  expect(await accept(await command())).toContain(`${second.name} stays paused`)
  mend()

  const start = ({ id }) =>
    owner.send('PATCH', `/api/client/servers/${id}/state`, { state: 'start' })
  expect((await start(away)).body.code).toBe('paused_after_restore')
  expect((await start(home)).status).toBe(204)
  await settled(admin, home)
  await world.surveys(1)
  expect(world.writes().filter((write) => write.includes(`/${away.vmid}/`))).toEqual([])
  expect((await admin.get(`/api/admin/nodes/${second.id}`)).health.problem).toContain('alone')
  expect(await admin.get('/api/admin/overview')).toMatchObject({ paused: 'nodes' })

  const printed = await command()
  expect(printed).toContain('Found: memory 2 GiB, not 1 GiB')
  expect(printed).not.toContain(site.node.name)
  await expect(command({ accept: '0123' })).rejects.toThrow('The report has changed')
  expect(await accept(printed)).toContain('Accepted')
  expect(await command()).toBe('The panel is not paused.\n')

  await expect.poll(async () => (await start(away)).status).toBe(204)
  expect((await settled(admin, away)).limits.memory).toBe(2 * GIB)
})
