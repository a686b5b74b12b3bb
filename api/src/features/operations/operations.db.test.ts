import { sql } from 'kysely'
import { expect } from 'vitest'
import { pruneOperations } from '../../jobs/operations.ts'
import { serverWithBackups } from '../../testing/backups.ts'
import { settled, test } from '../../testing/index.ts'
import { operationsOf } from '../../testing/operations.ts'
import { readOverview } from '../overview/routes.ts'

test('a hung install stays installing while suspended, times out, and is retried once unsuspended', async ({
  panel,
  admin,
  site,
}) => {
  const clone = site.simulated.faults.holdNextTask('qmclone')
  const server = await site.create()
  const path = `/api/admin/servers/${server.id}`
  const operations = operationsOf(admin, server)
  await clone.started

  await admin.ok('POST', `${path}/settings/suspend`)
  expect(await admin.get(path)).toMatchObject({ status: 'installing', suspended: true })

  // An hour passes.
  await panel.services.db.query
    .updateTable('operations')
    .set({ deadline_at: sql`deadline_at - interval '1 hour'` })
    .where('id', '=', server.operation.id)
    .execute()
  expect(await settled(admin, server)).toMatchObject({
    status: 'install_failed',
    status_reason: expect.stringContaining('did not finish in time'),
    suspended: true,
  })
  const failed = await operations.latest()
  expect(await admin.conflict('POST', `${failed.path}/retry`)).toContain('suspended')

  await admin.ok('POST', `${path}/settings/unsuspend`)
  expect((await admin.get(path)).status).toBe('install_failed')
  await admin.ok('POST', `${failed.path}/retry`)
  expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
  expect(site.simulated.machines()).toHaveLength(1)
  expect(await admin.conflict('POST', `${failed.path}/retry`)).toContain('latest operation')
})

test("failures are listed with their author and the node's log, until they expire", async ({
  panel,
  admin,
  site,
}) => {
  const own = await serverWithBackups({ panel, admin, site })
  const { faults } = site.simulated
  const operations = operationsOf(admin, own.server)
  const kinds = async (filters = '') => (await operations.list(filters)).map(({ kind }) => kind)

  const mendStorage = faults.breakBackupStorage('full')
  const backup = await own.backUp('Monday')
  const failed = await operations.latest()
  expect(failed).toMatchObject({
    subject: 'Monday',
    started_by: 'Customer',
    failure: expect.stringContaining('out of disk space'),
    detail: expect.stringContaining('No space left on device'),
    node: { id: site.node.id, simulated: true },
    tasks: [{ step: 'archive', node_task_id: expect.stringContaining(':vzdump:') }],
  })
  const logPath = `${failed.path}/tasks/${failed.tasks[0].id}/log`
  expect((await admin.get(logPath)).lines.at(-1)).toBe('TASK ERROR: job errors')
  const elsewhere = `/api/admin/operations/${own.server.operation.id}/tasks/${failed.tasks[0].id}/log`
  expect((await admin.send('GET', elsewhere)).status).toBe(404)

  // A schedule's backup is retried as the schedule's, so it needs no free slot of its own.
  await panel.services.db.query.updateTable('backups').set({ scheduled: true }).execute()
  await operations.retry()
  await own.idle()
  const [again] = await own.client.get(own.path)
  expect(again).toMatchObject({ is_scheduled: true, state: 'failed' })
  expect(again.uuid).not.toBe(backup.uuid)
  await own.client.ok('DELETE', `${own.path}/${again.uuid}`)
  expect((await operations.latest()).retry_obstacle).toBe('gone')
  mendStorage()

  const shutdown = faults.holdNextTask('qmshutdown')
  await own.client.ok('PATCH', `${own.serverPath}/state`, { state: 'shutdown' })
  expect(await kinds()).toEqual(['power', 'backup', 'backup'])
  expect(await kinds('filter[state]=running')).toEqual(['power'])
  expect(await kinds('filter[state]=succeeded')).toEqual(['install'])
  expect(await kinds('filter[kind]=backup&filter[*]=WEB-1')).toEqual(['backup', 'backup'])
  expect(await kinds('filter[node_id]=999999')).toEqual([])
  expect(await admin.get('/api/admin/overview')).toMatchObject({
    totals: { operations_running: 1, operations_failed: 2 },
    servers_by_status: [{ status: null, count: 1 }],
  })
  shutdown.release()
  await own.idle()

  faults.goOffline()
  await site.health('offline')
  expect((await admin.send('GET', logPath)).status).toBe(503)
  expect((await admin.get(failed.path)).tasks).toHaveLength(1)

  const { db } = panel.services
  await db.query
    .updateTable('operations')
    .set({ finished_at: new Date(0) })
    .execute()
  await pruneOperations(db)
  expect(await kinds('filter[state]=all')).toEqual(['power'])
})

test('a sync that keeps failing is listed once, and a retry does not wait for its pause', async ({
  admin,
  site,
}) => {
  const server = await site.install()
  const operations = operationsOf(admin, server, { syncs: true })
  const state = async () => (await operations.latest()).state
  site.simulated.faults.refuse(/^PUT .*\/config$/, { message: 'storage is read-only', times: 2 })
  await admin.ok('POST', `/api/admin/servers/${server.id}/settings/suspend`)
  await expect.poll(state).toBe('failed')
  expect(await operations.list()).toMatchObject([{ kind: 'sync', started_by: null }])

  const second = await operations.retry()
  await expect.poll(state).toBe('failed')
  expect(await operations.list()).toMatchObject([{ id: second.id }])
  expect(await operations.list('filter[state]=failed')).toHaveLength(2)

  await operations.retry()
  await expect.poll(state).toBe('succeeded')
  expect(site.simulated.machines()).toMatchObject([{ config: { onboot: '0' } }])
  expect(await operations.list()).toEqual([])
})

test('a bulk action goes ahead for all but the servers that it refuses', async ({
  admin,
  site,
}) => {
  const [first, second] = await Promise.all([site.install(), site.install({ name: 'web-2' })])
  const path = '/api/admin/servers/bulk-actions'
  const act = (action: string, servers: string[]) => admin.ok('POST', path, { action, servers })
  const statusOf = ({ vmid }) => site.simulated.machine(vmid)?.status

  await act('suspend', [second.id])
  const ids = [second.uuid, 'deadbeef', first.id, ` ${first.id.toUpperCase()} `]
  expect(await act('shutdown', ids)).toEqual([
    { server: second.uuid, refusal: { code: 'suspended', message: 'This server is suspended.' } },
    { server: 'deadbeef', refusal: { code: 'not_found', message: 'There is no such server.' } },
    { server: first.id, refusal: null },
  ])
  await expect.poll(() => [first, second].map(statusOf)).toEqual(['stopped', 'stopped'])

  await act('unsuspend', [first.id, second.id])
  await expect.poll(() => [first, second].map(statusOf)).toEqual(['stopped', 'running'])
  const servers = Array.from({ length: 101 }, () => first.id)
  expect(await admin.invalid('POST', path, { action: 'start', servers })).toEqual({
    servers: 'Must name at most 100 servers.',
  })
})

test("servers that arrive unusable never change the overview's count of usable ones", async ({
  panel,
  admin,
  site,
}) => {
  const { db } = panel.services
  const { uuid } = await site.install()
  const [usable] = (await admin.get('/api/admin/overview')).servers_by_status
  const arrival = sql`
    insert into servers (uuid, user_id, node_id, cluster_id, operation_status, vmid,
      vmid_is_automatic, name, hostname, cpu, memory, disk, ssh_keys, machine)
    select gen_random_uuid(), user_id, node_id, cluster_id, 'installing',
      (select max(vmid) + 1 from servers), false, name, hostname, cpu, memory, disk, '{}', machine
    from servers where uuid = ${uuid}`
  const arrivals = []
  // The transaction's one connection takes each arrival before the statement that is being built.
  const amidArrivals = {
    get query() {
      arrivals.push(arrival.execute(db.query))
      return db.query
    },
  }

  const reading = db.transaction(async () => {
    const overview = await readOverview(amidArrivals)
    await Promise.all(arrivals)
    // Thrown, so that the arrivals are rolled back.
    throw overview
  })

  const { servers_by_status } = await reading.catch((overview) => overview)
  expect(servers_by_status).toContainEqual({ ...usable, status: null })
  expect(servers_by_status).toContainEqual({ status: 'installing', count: expect.any(Number) })
})
