import { GIB } from '@berth/contracts'
import { expect, onTestFinished, vi } from 'vitest'
import { startTestNode } from '../../simulator/testing/index.ts'
import {
  adminPath,
  applied,
  gone,
  ipv4Of,
  nodeFields,
  removeSite,
  statePath,
} from '../../testing/index.ts'
import { DRIFT, deletionsAt, differencesOn, test } from './testing/index.ts'

const STOPPED = { start_on_completion: false }

test('a VM that is moved in its cluster is followed once its addresses can go along', async ({
  panel,
  admin,
  cluster,
  reconciler,
}) => {
  const { simulated, node, second, peer } = cluster
  const server = await cluster.install(STOPPED)
  const { vmid } = server
  await cluster.attach(node.id)
  await admin.ok('PUT', second.path, { ...second.fields, memory: GIB / 2 })

  simulated.editMachine(vmid, { node: 'unheard-of' })
  await reconciler.round(node)
  expect(await reconciler.kinds()).toEqual([['elsewhere', vmid]])

  simulated.editMachine(vmid, { node: peer.nodeName })
  // A list that lags must not hide it.
  const { adoption } = await panel.services.drivers.forNode(second.id)
  vi.spyOn(adoption, 'vmids').mockResolvedValueOnce([])
  await reconciler.round(node)
  const [finding] = await reconciler.findings()
  expect(finding).toMatchObject({
    kind: 'moved',
    moved_to: { id: second.id },
    obstacle: `Its addresses would not work there. Attach ${second.name} to ${cluster.pool.name} first.`,
  })
  expect(await admin.conflict('POST', `${DRIFT}/${finding.id}/dismiss`)).toMatch('cannot be done')

  await cluster.attach(node.id, second.id)
  expect(await admin.ok('POST', `${DRIFT}/${finding.id}/check`)).toEqual({ remains: false })
  expect(await applied(admin, server)).toMatchObject({
    node_id: second.id,
    host_address: server.host_address,
  })
  const allocated = async (path) => (await admin.get(path)).memory_allocated
  expect([await allocated(cluster.nodePath), await allocated(second.path)]).toEqual([0, GIB])
  expect(await reconciler.log('follow')).toEqual([
    `Followed the server web-1 from ${node.name} to ${second.name}, where it was moved outside the panel`,
  ])

  for (const each of [node, second]) await reconciler.round(each)
  expect(await reconciler.findings()).toMatchObject([{ kind: 'overfull', node: { id: second.id } }])
  await admin.ok('PUT', second.path, second.fields)
  await reconciler.round(second)
  expect(await reconciler.findings()).toEqual([])
  expect(deletionsAt(simulated)).toEqual([])
})

test("the panel's own move raises no alarm, and a failover from a dead node is followed", async ({
  admin,
  cluster,
  reconciler,
}) => {
  const { simulated, node, second, peer } = cluster
  const server = await cluster.install()
  const deliver = simulated.faults.hang(/^GET .*\/tasks\/.*qmigrate.*\/status$/)
  await cluster.send(server)
  await expect.poll(() => cluster.vm(server)).toMatchObject({ node: peer.nodeName, lock: null })
  for (const each of [node, second]) await reconciler.round(each)
  expect(await admin.get(adminPath(server))).toMatchObject({ node_id: node.id })
  deliver()
  await expect.poll(async () => (await admin.get(adminPath(server))).node_id).toBe(second.id)
  await applied(admin, server)

  const mend = peer.faults.goOffline()
  await expect.poll(async () => (await admin.get(second.path)).health.state).toBe('offline')
  simulated.editMachine(server.vmid, { node: simulated.nodeName })
  await reconciler.round(node)
  mend()
  expect(await admin.get(adminPath(server))).toMatchObject({ node_id: node.id })
  expect(await reconciler.log('follow')).toHaveLength(1)
  expect(await reconciler.log('report')).toEqual([])
})

test('between lone nodes, a VM is a copy while its original exists, and followed after', async ({
  panel,
  admin,
  site,
  reconciler,
}) => {
  const other = await startTestNode()
  const second = await admin.ok('POST', '/api/admin/nodes', nodeFields(other, site.location.id))
  onTestFinished(async () => {
    await removeSite(panel, admin, second.id)
    await other.close()
  })
  const server = await site.install({ ...STOPPED, limits: { ipv4_count: 0 } })
  const { vmid } = server
  await expect
    .poll(async () => (await admin.get(`/api/admin/nodes/${second.id}`)).health.state)
    .toBe('online')

  // As the target has it during a live migration.
  other.addMachine(vmid, { status: 'paused', config: site.simulated.machines()[0]?.config })
  await reconciler.round(second)
  expect(await reconciler.findings()).toEqual([])
  other.editMachine(vmid, { status: 'stopped' })
  await reconciler.round(second)
  expect(await reconciler.findings()).toMatchObject([
    { kind: 'copy', node: { id: second.id }, server: { id: server.uuid } },
  ])

  site.simulated.removeMachine(vmid)
  expect(await differencesOn(panel, second)).toEqual([])
  await reconciler.round(site.node)
  expect(await applied(admin, server)).toMatchObject({ node_id: second.id })
  expect(await reconciler.findings()).toEqual([])
})

test('what is gone, unmarked, stray or copied is only read and reported', async ({
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const [lost, unmarked, forgotten] = await Promise.all(
    ['gone', 'unmarked', 'forgotten'].map((name) => site.install({ ...STOPPED, name })),
  )
  const configOf = ({ vmid }) => simulated.machine(vmid)!.config
  const { description } = configOf(unmarked)
  simulated.addMachine(700, { config: configOf(unmarked) })
  simulated.addMachine(701, { config: configOf(forgotten) })
  simulated.addMachine(702, { config: { description: '[berth installation=b server=s vmid=702]' } })
  simulated.addMachine(703, { type: 'lxc' })
  simulated.removeMachine(lost.vmid)
  simulated.editMachine(unmarked.vmid, { config: { description: 'Mine now', cores: '8' } })
  await admin.ok('DELETE', `${adminPath(forgotten)}?no_purge=1`)

  const [machines, sent] = [simulated.machines(), simulated.requests.length]
  for (let round = 0; round < 3; round++) await reconciler.round(node)
  expect(await reconciler.kinds()).toEqual([
    ['foreign', unmarked.vmid],
    ['missing', lost.vmid],
    ['copy', 700],
    ['stray', 701],
  ])
  expect(await reconciler.findings('filter[dismissed]=1')).toMatchObject([
    { vmid: forgotten.vmid, machine: { cpu: 2, addresses: [forgotten.host_address] } },
  ])
  expect(await reconciler.log('report')).toHaveLength(4)
  expect(await reconciler.findings('filter[*]=GONE')).toMatchObject([{ kind: 'missing' }])
  expect(simulated.requests.slice(sent).filter(({ method }) => method !== 'GET')).toEqual([])
  expect(simulated.machines()).toEqual(machines)
  expect(await site.freeAddresses()).toHaveLength(2)
  expect(await admin.get(site.nodePath)).toMatchObject({ memory_allocated: 2 * GIB })

  const start = () => site.owner.client.send('PATCH', statePath(unmarked), { state: 'start' })
  expect(await start()).toMatchObject({ status: 409, body: { code: 'wrong_machine' } })
  expect(await admin.get(adminPath(unmarked))).toMatchObject({ power: 'unknown' })

  // No answer is no news.
  const mend = simulated.faults.revokePrivileges('VM.Audit')
  await reconciler.round(node)
  mend()
  expect(await reconciler.findings('')).toHaveLength(5)
  expect(await reconciler.log('report')).toHaveLength(4)

  simulated.editMachine(unmarked.vmid, { config: { description, cores: '2' } })
  for (const vmid of [700, 701, forgotten.vmid]) simulated.removeMachine(vmid)
  await reconciler.round(node)
  expect(await reconciler.findings('')).toMatchObject([{ kind: 'missing' }])
  expect(await reconciler.log('unblock')).toEqual(['The server unmarked is no longer blocked'])
  expect(deletionsAt(simulated)).toEqual([])

  // An admin's own way to put a marker back unblocks at once.
  simulated.editMachine(unmarked.vmid, { config: { description: null } })
  for (let round = 0; round < 2; round++) await reconciler.round(node)
  expect((await start()).status).toBe(409)
  await admin.ok('POST', `${adminPath(unmarked)}/adoption`, {})
  expect((await start()).status).toBe(204)
})

test('the addresses of a deleted server stay out of use while a reported copy has them', async ({
  admin,
  site,
  reconciler,
}) => {
  const { simulated, node } = site
  const server = await site.install({ ...STOPPED, limits: { ipv4_count: 2 } })
  const [used, unused] = ipv4Of(server)
  simulated.addMachine(700, { config: simulated.machines()[0].config })
  simulated.removeMachine(server.vmid)
  for (let round = 0; round < 3; round++) await reconciler.round(node)
  expect(await reconciler.kinds()).toEqual([
    ['missing', server.vmid],
    ['copy', 700],
  ])

  await admin.ok('DELETE', adminPath(server))
  await gone(admin, server)
  expect(await site.freeAddresses()).toContain(unused)
  expect(await admin.get(`${site.poolPath}/addresses?filter[state]=reserved`)).toMatchObject([
    { address: used, reserved_note: 'Held for VM 700, a copy of the server web-1' },
  ])
})
