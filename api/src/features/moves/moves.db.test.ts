import { GIB } from '@berth/contracts'
import { expect } from 'vitest'
import { applied, settled } from '../../testing/index.ts'
import { operationsOf } from '../../testing/operations.ts'
import { saveServer, serverRow } from '../servers/store.ts'
import { test } from './testing/index.ts'

const MIGRATE = /^POST .*\/migrate$/

test('a running server moves with its addresses, backups and traffic, and its owner sees no node', async ({
  panel,
  admin,
  cluster,
  addWebhook,
}) => {
  const { simulated, second, owner } = cluster
  await cluster.shareBackups()
  const server = await cluster.install({ limits: { backups: 1 } })
  const ownPath = `/api/client/servers/${server.id}`
  const backup = await owner.client.ok('POST', `${ownPath}/backups`, { name: 'Monday' })
  await settled(admin, server)
  const used = async () => (await admin.get(cluster.pathOf(server))).usages.bandwidth
  // The counters until now ran by themselves. From here on only the test moves them.
  simulated.setTraffic(server.vmid, { netin: GIB, netout: 0 })

  const webhook = await addWebhook({ events: ['server.moved'] })
  const release = await cluster.beginMove(server)
  const before = await used()
  expect(before).toBeGreaterThan(GIB / 2)
  const seen = await owner.client.get(ownPath)
  expect(seen).toMatchObject({ status: null, power: 'running', operation: { kind: 'migrate' } })
  expect(await owner.client.send('PATCH', `${ownPath}/state`, { state: 'restart' })).toMatchObject({
    status: 409,
    body: { message: expect.stringContaining('being moved') },
  })
  simulated.setTraffic(server.vmid, { netin: 2 * GIB, netout: 0 })
  await expect.poll(used).toBe(before + GIB)
  release()

  expect(await settled(admin, server)).toMatchObject({
    node_id: second.id,
    moving_to: null,
    operation: { state: 'succeeded' },
    limits: { addresses: server.limits.addresses },
  })
  simulated.setTraffic(server.vmid, { netin: 3 * GIB, netout: 0 })
  await panel.services.db.query
    .updateTable('servers')
    .set({ meter_tried_at: new Date(0) })
    .execute()
  await expect.poll(used).toBe(before + 4 * GIB)
  expect(await applied(admin, server)).toMatchObject({ power: 'running' })
  expect(cluster.vm(server)).toMatchObject({ node: 'second', status: 'running', lock: null })

  expect((await webhook.event(1)).data).toMatchObject({
    server: { uuid: server.uuid, node_id: second.id },
    from_node_id: cluster.node.id,
  })
  const operation = await operationsOf(admin, server).latest()
  const log = await admin.get(`${operation.path}/tasks/${operation.tasks[0].id}/log`)
  expect(log.lines).toContain('migration finished successfully')
  const activity = await owner.client.get('/api/client/activity')
  expect(activity[0].summary).toBe('Moved the server to another node')
  expect(JSON.stringify([seen, activity])).not.toContain(second.name)

  // Nothing of it is left on its former node.
  expect(await admin.send('DELETE', cluster.nodePath)).toMatchObject({ status: 204 })
  await owner.client.ok('PATCH', `${ownPath}/state`, { state: 'kill' })
  await settled(admin, server)
  await owner.client.ok('POST', `${ownPath}/backups/${backup.uuid}/restore`, {})
  expect((await settled(admin, server)).operation).toMatchObject({
    kind: 'restore',
    state: 'succeeded',
  })
})

test('the check names each obstacle, and a move is refused in the same words', async ({
  panel,
  admin,
  cluster,
  site: abroad,
}) => {
  const { second, node, owner } = cluster
  const server = await cluster.install({ limits: { backups: 1, memory: 2 * GIB } })
  const ownPath = `/api/client/servers/${server.id}`
  // Only libvirt moves a VM to another cluster, so that is staged here.
  const moveTo = (moving_to) => saveServer(panel.services.db, server.internal_id, { moving_to })
  await moveTo(abroad.node.id)
  await expect(abroad.create({ vmid: server.vmid })).rejects.toThrow('Another server has this VMID')
  const elsewhere = await admin.send('PUT', abroad.nodePath, second.fields)
  expect(elsewhere.body.message).toContain('seems to be another node')
  await moveTo(null)
  await abroad.install({ vmid: server.vmid })

  expect(await cluster.check(server)).toMatchObject({
    obstacle: null,
    targets: [
      {
        id: second.id,
        obstacles: [],
        warnings: [expect.stringContaining('no template Debian 13')],
      },
      {
        id: abroad.node.id,
        obstacles: ['own cluster', 'addresses', 'VMID'].map((words) =>
          expect.stringContaining(words),
        ),
        warnings: [expect.stringContaining('another location')],
      },
    ],
  })

  const { db } = panel.services
  await saveServer(db, server.internal_id, { follows_old_panel: true })
  const source = { origin: 'convoy', runs: 1, is_cut_over: false }
  await db.query.insertInto('import_source').values(source).execute()
  expect(await cluster.send(server)).toMatchObject({ status: 409, body: { code: 'importing' } })
  await db.query.deleteFrom('import_source').execute()
  await saveServer(db, server.internal_id, { follows_old_panel: false })

  const held = cluster.simulated.faults.holdNextTask('vzdump')
  await owner.client.ok('POST', `${ownPath}/backups`, { name: 'Monday' })
  expect((await cluster.check(server)).obstacle).toContain('still running')
  expect(await cluster.send(server)).toMatchObject({ status: 409 })
  await held.started
  held.release()
  await settled(admin, server)
  const disc = {
    name: 'Rescue',
    file_name: cluster.simulated.isos[1].fileName,
    should_download: false,
  }
  const iso = await admin.ok('POST', `${cluster.nodePath}/isos`, disc)
  await owner.client.ok('POST', `${ownPath}/settings/hardware/isos/${iso.uuid}/mount`)
  await cluster.attach(node.id)
  await admin.ok('PUT', second.path, { ...second.fields, memory: GIB })

  const { obstacles } = (await cluster.check(server)).targets.find(({ id }) => id === second.id)
  expect(obstacles).toEqual([
    'The disc local:iso/systemrescue-amd64.iso is on this node alone. Unmount it first.',
    `${second.name} cannot reach these backups: Monday. Delete them, or share their storage between the nodes.`,
    `${second.name} has only 1 GiB of memory left.`,
    `Its addresses would not work there. Attach ${second.name} to ${cluster.pool.name} first.`,
    `It has Rescue mounted, which ${second.name} lacks. Unmount that first.`,
  ])
  expect(await cluster.send(server)).toMatchObject({
    status: 422,
    body: { errors: { node_id: obstacles } },
  })
  expect((await cluster.send(server, node)).body.message).toContain('on this node already')
  expect((await cluster.send(server, { id: 999_999 })).body.message).toContain('no such node')
})

test('a move holds its room and its pools on the target, against whatever comes at once', async ({
  admin,
  cluster,
}) => {
  const { second, node } = cluster
  await admin.ok('PUT', second.path, { ...second.fields, memory: 3 * GIB })
  const limits = { memory: 2 * GIB }
  const rivals = await Promise.all([cluster.install({ limits }), cluster.install({ limits })])
  const held = cluster.simulated.faults.holdNextTask('qmigrate')
  const replies = await Promise.all(rivals.map((server) => cluster.send(server)))
  expect(replies.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 422])
  const server = replies.find(({ status }) => status === 200).body.data
  await held.started

  expect(server.moving_to).toEqual({ id: second.id, name: second.name })
  expect(await admin.get(second.path)).toMatchObject({
    memory_allocated: 2 * GIB,
    servers_count: 0,
  })
  expect(await admin.get(cluster.nodePath)).toMatchObject({ memory_allocated: 4 * GIB })
  const build = (changes) =>
    admin.send('PATCH', `${cluster.pathOf(server)}/settings/build`, changes)
  expect((await build({ memory: 4 * GIB })).body.message).toContain(`${second.name} can give`)
  expect(await build({ memory: 3 * GIB })).toMatchObject({ status: 200 })
  expect(await cluster.attach(node.id)).toMatchObject({ status: 409 })
  expect(
    await admin.ok('PUT', `${second.path}/maintenance`, { moves_servers: false }),
  ).toMatchObject({ servers: [{ uuid: server.uuid, state: 'moving' }] })
  expect((await admin.send('DELETE', second.path)).body.message).toContain('is receiving web-1')
  expect(await admin.send('DELETE', cluster.pathOf(server))).toMatchObject({ status: 409 })

  const pool = await admin.ok('POST', '/api/admin/address-pools', {
    name: 'Here',
    node_ids: [node.id],
  })
  const address = { address: '198.51.100.5', cidr: 24, gateway: '198.51.100.1' }
  expect(
    await admin.send('POST', `/api/admin/address-pools/${pool.id}/addresses`, {
      ...address,
      server_id: server.internal_id,
    }),
  ).toMatchObject({ status: 409, body: { code: 'moving' } })

  held.release()
  await settled(admin, server)
  await applied(admin, server)
  expect(cluster.vm(server)).toMatchObject({ node: 'second', pending: { memory: '3072' } })
  expect(await admin.get(cluster.nodePath)).toMatchObject({ memory_allocated: 2 * GIB })
})

test('however its task ends, the server is recorded where its VM is', async ({
  admin,
  cluster,
}) => {
  const { simulated, node, second } = cluster
  const server = await cluster.install()
  const operations = operationsOf(admin, server)
  async function expectOn(where, state: string) {
    const ended = await settled(admin, server)
    expect(ended).toMatchObject({
      node_id: where.id,
      moving_to: null,
      status: null,
      operation: { state },
    })
    expect(cluster.vm(server)).toMatchObject({ node: where.cluster, status: 'running', lock: null })
    return ended.operation
  }

  simulated.faults.failNextTask('qmigrate', 'mirroring error')
  await cluster.move(server)
  expect((await expectOn(node, 'failed')).detail).toContain('mirroring error')
  expect(await admin.get(second.path)).toMatchObject({ memory_allocated: 0 })

  simulated.faults.refuse(MIGRATE, { message: 'not today' })
  await operations.retry()
  expect((await expectOn(node, 'failed')).detail).toContain('not today')

  await cluster.beginMove(server)
  await operations.cancel()
  await expectOn(node, 'cancelled')

  simulated.faults.failNextTask('qmigrate', 'migration problems')
  await cluster.move(server)
  await expectOn(second, 'succeeded')
})

test('a move outwaits every deadline and a cancellation while it cannot know where the VM is', async ({
  panel,
  admin,
  cluster,
  hurry,
}) => {
  const { db } = panel.services
  const server = await cluster.install()
  const release = await cluster.beginMove(server)
  await expect
    .poll(async () => (await serverRow(db, server.internal_id)).node_task?.id)
    .toBeTruthy()
  hurry({ nodeOutage: 0, undo: 0 })
  const mend = cluster.simulated.faults.hideFromOutside()
  release()
  await operationsOf(admin, server).cancel()

  const running = db.query
    .selectFrom('operations')
    .selectAll()
    .where('server_id', '=', server.internal_id)
  const operation = () => running.where('kind', '=', 'migrate').executeTakeFirstOrThrow()
  const { turn } = await operation()
  await expect.poll(async () => (await operation()).turn).toBeGreaterThan(turn + 1)
  expect(await operation()).toMatchObject({ state: 'running', stalled_since: expect.any(Date) })

  await expect.poll(() => cluster.vm(server).node).toBe('second')
  mend()
  expect(await settled(admin, server)).toMatchObject({
    node_id: cluster.second.id,
    operation: { state: 'succeeded' },
  })
})

test('a Force stop or a suspension during a move follows it, and a suspended server stays so', async ({
  admin,
  cluster,
}) => {
  const { owner, node } = cluster
  const [stopped, suspended] = await Promise.all([cluster.install(), cluster.install()])
  const releases = [await cluster.beginMove(stopped), await cluster.beginMove(suspended)]
  const statePath = `/api/client/servers/${stopped.id}/state`
  await owner.client.ok('PATCH', statePath, { state: 'kill' })
  expect((await owner.client.get(statePath)).state).toBe('stopping')
  await admin.ok('POST', `${cluster.pathOf(suspended)}/settings/suspend`)
  for (const release of releases) release()

  for (const server of [stopped, suspended]) {
    await settled(admin, server)
    await applied(admin, server)
    expect(cluster.vm(server)).toMatchObject({ node: 'second', status: 'stopped' })
  }
  await cluster.move(suspended, node)
  expect(await applied(admin, suspended)).toMatchObject({ node_id: node.id, status: 'suspended' })
  expect(cluster.vm(suspended)).toMatchObject({ status: 'stopped', config: { onboot: '0' } })
})

test('maintenance keeps new servers away, moves two at a time, and says why one is stuck', async ({
  admin,
  cluster,
}) => {
  const { simulated, node, second, location, owner } = cluster
  const path = `${cluster.nodePath}/maintenance`
  const servers = await Promise.all(['a', 'b', 'c'].map((name) => cluster.install({ name })))
  const progress = () => admin.get(path)
  const states = async () => (await progress()).servers.map(({ name, state }) => `${name} ${state}`)
  const [pinned] = servers.toSorted((a, b) => b.internal_id - a.internal_id)
  await owner.client.ok('POST', `/api/client/servers/${pinned.id}/snapshots`, { name: 'Monday' })
  await settled(admin, pinned)

  expect(await progress()).toBeNull()
  await admin.ok('PUT', path, { moves_servers: false })
  expect(await states()).toEqual(['a staying', 'b staying', 'c staying'])
  const inMaintenance = `${node.name} is in maintenance.`
  const order = (changes = {}) => admin.send('POST', '/api/admin/servers', cluster.order(changes))
  expect((await order()).body.errors).toEqual({ node_id: [inMaintenance] })
  const placed = await order({ node_id: undefined, location_id: location.id })
  expect(placed.body.errors[`nodes.${node.id}`]).toEqual([inMaintenance])

  const held = [
    simulated.faults.holdNextTask('qmigrate'),
    simulated.faults.holdNextTask('qmigrate'),
  ]
  await admin.ok('PUT', path, {})
  await Promise.all(held.map(({ started }) => started))
  expect((await progress()).servers).toMatchObject([
    { state: 'moving', target: second.name },
    { state: 'moving', target: second.name },
    { state: 'waiting', name: pinned.name },
  ])
  for (const { release } of held) release()
  const stuckFor = (words: string) => ({
    moved: 2,
    servers: [
      { state: 'stuck', reasons: [{ node: second.name, message: expect.stringContaining(words) }] },
    ],
  })
  await expect.poll(progress).toMatchObject(stuckFor('snapshots'))

  const [snapshot] = await owner.client.get(`/api/client/servers/${pinned.id}/snapshots`)
  await owner.client.ok('DELETE', `/api/client/servers/${pinned.id}/snapshots/${snapshot.uuid}`)
  await settled(admin, pinned)
  simulated.faults.failNextTask('qmigrate', 'mirroring error')
  await admin.ok('POST', `${path}/retry`)
  await expect.poll(progress).toMatchObject(stuckFor('mirroring error'))
  await admin.ok('POST', `${path}/retry`)
  await expect.poll(progress).toMatchObject({ moved: 3, servers: [] })
  expect((await cluster.check(pinned)).targets[0].obstacles).toEqual([inMaintenance])

  await admin.ok('DELETE', path)
  expect(await admin.get(cluster.nodePath)).toMatchObject({ maintenance: null, servers_count: 0 })
  expect(await admin.send('POST', `${path}/retry`)).toMatchObject({ status: 409 })
  expect(await order()).toMatchObject({ status: 200 })
})
