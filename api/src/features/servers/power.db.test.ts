import { GIB } from '@berth/contracts'
import { describe, expect } from 'vitest'
import { addUser, settled, statePath, test } from '../../testing/index.ts'

describe('power', () => {
  test('each action reaches the VM', async ({ admin, site }) => {
    const server = await site.install()
    const { client } = site.owner
    const outcomes = [
      ['suspend', 'paused'],
      ['resume', 'running'],
      ['restart', 'running'],
      ['reset', 'running'],
      ['shutdown', 'stopped'],
      ['start', 'running'],
      ['start', 'running'],
      ['kill', 'stopped'],
    ]
    for (const [state, outcome] of outcomes) {
      expect((await client.send('PATCH', statePath(server), { state })).status).toBe(204)
      expect((await settled(admin, server)).operation.state).toBe('succeeded')
      expect(await client.get(statePath(server))).toMatchObject({ state: outcome })
    }
    const sent = site.simulated.requests.filter(
      ({ method, path }) => method === 'POST' && path.includes('/status/'),
    )
    expect(sent.map(({ path }) => path.split('/').at(-1)).join(' ')).toBe(
      'start suspend resume reboot reset shutdown start stop',
    )
    expect(await client.conflict('PATCH', statePath(server), { state: 'restart' })).toContain(
      'is stopped',
    )
    expect(await client.invalid('PATCH', statePath(server), { state: 'explode' })).toHaveProperty(
      'state',
    )
  })

  test('Force stop does not wait behind a shutdown, though other actions must', async ({
    admin,
    site,
  }) => {
    const server = await site.install()
    const { client } = site.owner
    const shutdown = site.simulated.faults.holdNextTask('qmshutdown')
    await client.ok('PATCH', statePath(server), { state: 'shutdown' })
    await shutdown.started

    expect(await client.get(statePath(server))).toMatchObject({ state: 'shutting_down' })
    expect(await client.conflict('PATCH', statePath(server), { state: 'restart' })).toContain(
      'still running',
    )
    await client.ok('PATCH', statePath(server), { state: 'kill' })
    expect(await settled(admin, server)).toMatchObject({
      power: 'stopped',
      operation: { state: 'succeeded' },
    })
  })

  test('Force stop is not overtaken by a start that is still on its way', async ({
    panel,
    admin,
    site,
    hurry,
  }) => {
    hurry({ lostRequest: 3000 })
    const server = await site.install({ start_on_completion: false })
    const deliver = site.simulated.faults.hang(/^POST .*\/start$/)
    await admin.ok('PATCH', statePath(server), { state: 'start' })
    await expect
      .poll(() => site.simulated.requests.some(({ path }) => path.endsWith('/start')))
      .toBe(true)
    await admin.ok('PATCH', statePath(server), { state: 'kill' })
    // Held for longer than a request that nobody is waiting on would be believed.
    const row = panel.services.db.query
      .selectFrom('servers')
      .select('node_task')
      .where('uuid', '=', server.uuid)
    await expect
      .poll(async () => {
        const { node_task: task } = await row.executeTakeFirstOrThrow()
        return Date.parse(task.awaitedAt) - Date.parse(task.sentAt)
      })
      .toBeGreaterThan(4000)

    deliver()
    expect((await settled(admin, server)).operation.state).toBe('succeeded')
    expect(site.simulated.requests.filter(({ path }) => path.endsWith('/stop'))).toHaveLength(1)
    expect(site.simulated.machines()).toMatchObject([{ status: 'stopped' }])
  })

  test('an action that is past its deadline is not sent', async ({ admin, site, hurry }) => {
    const server = await site.install()
    hurry({ power: -1 })
    await admin.ok('PATCH', statePath(server), { state: 'kill' })

    expect((await settled(admin, server)).operation.failure).toContain('did not finish in time')
    expect(site.simulated.requests.filter(({ path }) => path.endsWith('/stop'))).toEqual([])
  })

  test('a guest that ignores a shutdown stays usable, and its owner is told what to do', async ({
    admin,
    site,
  }) => {
    const server = await site.install()
    site.simulated.faults.ignoreShutdowns()
    await site.owner.client.ok('PATCH', statePath(server), { state: 'shutdown' })

    expect(await settled(admin, server)).toMatchObject({
      status: null,
      power: 'running',
      operation: { state: 'failed', failure: expect.stringContaining('Force stop') },
    })
  })
})

describe('the watcher', () => {
  test('keeps live figures fresh, and tells only the owner', async ({ admin, site }) => {
    const stranger = await addUser(admin)
    const [own, strangers] = [await site.owner.client.listen(), await stranger.client.listen()]
    const server = await site.install()
    const read = () => site.owner.client.get(statePath(server))

    const first = await read()
    expect(first).toMatchObject({ state: 'running', memory_total: GIB })
    await expect.poll(async () => (await read()).uptime).toBeGreaterThan(first.uptime)
    expect((await read()).memory_used).toBeGreaterThan(0)
    await expect
      .poll(() => own.changes)
      .toContainEqual({ resource: 'server-state', server: server.uuid })

    // Changes arrive in order, so by this one any leak would have too.
    await stranger.client.ok('PUT', '/api/client/account', {
      name: 'Renamed',
      email: stranger.email,
    })
    await expect
      .poll(() => strangers.changes)
      .toEqual([{ resource: 'user' }, { resource: 'activity' }])
    own.close()
    strangers.close()
  })

  test('notices a VM that was stopped or removed on the node', async ({ site }) => {
    const server = await site.install()
    const power = async () => (await site.owner.client.get('/api/client/servers'))[0].power

    site.simulated.editMachine(server.vmid, { status: 'stopped' })
    await expect.poll(power).toBe('stopped')
    site.simulated.removeMachine(server.vmid)
    await expect.poll(power).toBe('unknown')
  })

  test('does not take one stuck VM for an outage', async ({ admin, site }) => {
    const server = await site.install()
    const stuck = { message: 'Connection timed out', status: 596, times: Number.POSITIVE_INFINITY }
    site.simulated.faults.refuse(/\/status\/current$/, stuck)
    await admin.get(statePath(server))
    const surveys = () =>
      site.simulated.requests.filter(({ path }) => path.endsWith('/resources')).length
    const before = surveys()
    await expect.poll(surveys).toBeGreaterThan(before + 2)

    expect(await admin.get(`/api/admin/activity?filter[*]=${site.node.name} cannot be`)).toEqual([])
    expect(await admin.get(statePath(server))).toMatchObject({ state: 'running' })
  })

  test('with the node down, state and power answer 503 without its address', async ({
    admin,
    site,
  }) => {
    const server = await site.install()
    const { client } = site.owner
    const mend = site.simulated.faults.goOffline()
    await site.health('offline')

    for (const reply of [
      await client.send('GET', statePath(server)),
      await client.send('PATCH', statePath(server), { state: 'kill' }),
    ]) {
      expect(reply).toMatchObject({ status: 503, body: { code: 'node_unavailable' } })
      expect(reply.body.message).not.toContain(site.simulated.host)
    }
    expect(await client.get('/api/client/servers')).toMatchObject([{ power: 'unknown' }])
    expect((await admin.get('/api/admin/overview')).totals).toMatchObject({
      nodes_offline: 1,
      servers_running: 0,
    })

    mend()
    await site.health('online')
    expect(await client.get(statePath(server))).toMatchObject({ state: 'running' })
  })
})
