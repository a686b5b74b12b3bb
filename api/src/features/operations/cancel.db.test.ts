import { expect } from 'vitest'
import { serverWithBackups } from '../../testing/backups.ts'
import { gone, SERVER_PASSWORD, settled, test } from '../../testing/index.ts'
import { operationsOf } from '../../testing/operations.ts'

const CANCELLED = { state: 'cancelled', failure: 'An administrator cancelled this.' }
const stopsTask = ({ method, path }) => method === 'DELETE' && path.includes('/tasks/')

test('a cancelled install leaves no VM, and the server can then be deleted', async ({
  admin,
  site,
}) => {
  const resize = site.simulated.faults.holdNextTask('resize')
  const server = await site.create()
  const path = `/api/admin/servers/${server.id}`
  const operations = operationsOf(admin, server)
  await resize.started
  expect(await admin.conflict('DELETE', path)).toContain('being installed')

  await operations.cancel()
  expect(await settled(admin, server)).toMatchObject({
    status: 'install_failed',
    status_reason: CANCELLED.failure,
    operation: CANCELLED,
  })
  expect(site.simulated.machines()).toEqual([])
  const cancelled = await operations.latest()
  expect(cancelled.cancelled_by).toBe(cancelled.started_by)
  expect(cancelled.tasks).toMatchObject([
    { step: 'clone', undoes: false },
    { step: 'disk', undoes: false },
    { step: 'clone', undoes: true },
  ])
  expect(await operations.list()).toMatchObject([{ id: cancelled.id, retry_obstacle: null }])
  expect(await admin.conflict('POST', `${cancelled.path}/cancel`)).toContain('already ended')
  expect(
    await site.owner.client.get('/api/client/activity?filter[event]=operation.cancel'),
  ).toHaveLength(1)

  await admin.ok('DELETE', path)
  await gone(admin, server)
  expect(await site.freeAddresses()).toHaveLength(5)
})

test('every other job stops its task where that is safe, leaves a true status, and can be retried', async ({
  panel,
  admin,
  site,
}) => {
  const own = await serverWithBackups({ panel, admin, site })
  const { client, server, serverPath } = own
  const { faults, requests } = site.simulated
  const operations = operationsOf(admin, server)

  async function cancelDuring(type, request: () => Promise<unknown>) {
    const task = faults.holdNextTask(type)
    const stopped = requests.filter(stopsTask).length
    await request()
    await task.started
    await operations.cancel()
    const after = await own.idle()
    expect(after.operation, type).toMatchObject(CANCELLED)
    expect(requests.filter(stopsTask).length, type).toBe(stopped + 1)
    expect(own.vm()?.lock ?? null, type).toBeNull()
    return after
  }
  async function cancelButLetEnd(type, request: () => Promise<unknown>) {
    const task = faults.holdNextTask(type)
    const stopped = requests.filter(stopsTask).length
    await request()
    await task.started
    await operations.cancel()
    // Of two further looks at the task, the second began after the cancellation.
    const looks = () => requests.filter(({ path }) => /\/tasks\/.*\/status$/.test(path)).length
    const seen = looks()
    await expect.poll(looks).toBeGreaterThan(seen + 2)
    task.release()
    const after = await own.idle()
    expect(requests.filter(stopsTask).length, type).toBe(stopped)
    return after
  }
  async function retry() {
    const { id } = await operations.retry()
    const after = await own.idle()
    expect(after).toMatchObject({ status: null, operation: { id, state: 'succeeded' } })
    return after
  }

  const backUp = () => client.ok('POST', own.path, { name: 'Monday', is_locked: true })
  expect(await cancelDuring('vzdump', backUp)).toMatchObject({ status: null })
  expect(await client.get(own.path)).toMatchObject([{ ...CANCELLED, state: 'failed' }])
  await retry()
  const [backup] = await client.get(own.path)
  expect(backup).toMatchObject({ name: 'Monday', state: 'succeeded', is_locked: true })

  const snapshots = `${serverPath}/snapshots`
  await cancelDuring('qmsnapshot', () => client.ok('POST', snapshots, { name: 'Before' }))
  await retry()
  const [snapshot, failed] = await client.get(snapshots)
  expect([snapshot.state, failed.state]).toEqual(['ready', 'failed'])

  const rollBack = () => client.ok('POST', `${snapshots}/${snapshot.uuid}/rollback`)
  expect(await cancelButLetEnd('qmrollback', rollBack)).toMatchObject({ status: 'restore_failed' })
  site.simulated.editMachine(server.vmid, { status: 'stopped' })
  expect(await retry()).toMatchObject({ power: 'running' })

  await cancelButLetEnd('qmdelsnapshot', () => client.ok('DELETE', `${snapshots}/${snapshot.uuid}`))
  expect(await client.get(snapshots)).toEqual([failed])

  const reinstall = () =>
    client.ok('POST', `${serverPath}/settings/reinstall`, {
      template_uuid: site.template.uuid,
      account_password: SERVER_PASSWORD,
    })
  expect(await cancelDuring('qmdestroy', reinstall)).toMatchObject({
    status: null,
    power: 'running',
  })
  expect((await operations.latest()).retry_obstacle).toBe('resolved')
  expect(await cancelDuring('qmclone', reinstall)).toMatchObject({ status: 'install_failed' })
  expect(site.simulated.machines()).toEqual([])
  await retry()

  const shutDown = () => client.ok('PATCH', `${serverPath}/state`, { state: 'shutdown' })
  expect(await cancelDuring('qmshutdown', shutDown)).toMatchObject({ power: 'running' })
  expect(await retry()).toMatchObject({ power: 'stopped' })

  const restore = () => client.ok('POST', `${own.path}/${backup.uuid}/restore`, {})
  const message = 'VM is locked (migrate)'
  const unlock = faults.refuse(/^POST .*\/qemu$/, { message, times: 1000 })
  await restore()
  await expect.poll(async () => (await operations.latest()).detail).toContain(message)
  await operations.cancel()
  expect(await own.idle()).toMatchObject({ status: null, operation: CANCELLED })
  unlock()
  expect(await cancelDuring('qmrestore', restore)).toMatchObject({ status: 'restore_failed' })
  await retry()

  const destroy = () => admin.ok('DELETE', own.adminPath)
  expect(await cancelDuring('qmdestroy', destroy)).toMatchObject({ status: 'deletion_failed' })
  expect(await site.freeAddresses()).toHaveLength(4)
  await operations.retry()
  await gone(admin, server)
  expect(site.simulated.machines()).toEqual([])
}, 120_000)

test('a task that got through first counts, and one that will not stop is given up on', async ({
  panel,
  admin,
  site,
}) => {
  const server = await site.install()
  const { faults, requests } = site.simulated
  const operations = operationsOf(admin, server)
  const path = `/api/client/servers/${server.id}`
  faults.refuse(/^DELETE .*\/tasks\//, { message: 'Connection refused', status: 595, times: 1000 })

  async function askToStop(state: string, type) {
    const task = faults.holdNextTask(type)
    const asked = requests.filter(stopsTask).length
    await admin.ok('PATCH', `${path}/state`, { state })
    await task.started
    await operations.cancel()
    await expect.poll(() => requests.filter(stopsTask).length).toBeGreaterThan(asked)
    return task
  }

  const shutdown = await askToStop('shutdown', 'qmshutdown')
  await operations.cancel()
  expect((await operations.latest()).cancel_obstacle).toBe('cancelling')
  shutdown.release()
  expect(await settled(admin, server)).toMatchObject({
    power: 'stopped',
    operation: { state: 'succeeded' },
  })

  await askToStop('start', 'qmstart')
  await panel.services.db.query
    .updateTable('operations')
    .set({ deadline_at: new Date() })
    .where('finished_at', 'is', null)
    .execute()
  expect((await settled(admin, server)).operation).toMatchObject({
    ...CANCELLED,
    detail: expect.stringContaining('Connection refused'),
  })
})

test('an install that waits for a node that is down is cancelled without it', async ({
  admin,
  site,
}) => {
  site.simulated.faults.goOffline()
  const server = await site.create()
  await operationsOf(admin, server).cancel()
  expect(await settled(admin, server)).toMatchObject({ status: 'install_failed' })
})

test.for([
  { title: 'keeps a backup that is untouched', isKept: true },
  { title: 'gives up one that the node is removing', isKept: false },
])(
  'a deletion that is cancelled without quorum $title',
  async ({ isKept }, { panel, admin, site }) => {
    const { faults } = site.simulated
    const { server, adminPath, backUp } = await serverWithBackups({ panel, admin, site })
    await backUp('only copy')
    const message = "cfs-lock 'storage-backups' error: no quorum!"
    const loseQuorum = () => faults.refuse(/^DELETE .*\/content\//, { message, times: Infinity })
    const removal = isKept ? null : faults.holdNextTask('imgdel')
    if (removal) void removal.started.then(loseQuorum)
    else loseQuorum()

    await admin.ok('DELETE', adminPath)
    const { operation } = await admin.get(adminPath)
    const path = `/api/admin/operations/${operation.id}`
    await expect.poll(async () => (await admin.get(path)).detail).toContain('no quorum')
    await admin.ok('POST', `${path}/cancel`)
    expect((await settled(admin, server)).operation.state).toBe('cancelled')

    const backups = panel.services.db.query.selectFrom('backups').select(['deleted_at', 'sweep_at'])
    const [backup] = await backups.where('server_id', '=', server.internal_id).execute()
    expect(backup.deleted_at === null && backup.sweep_at === null).toBe(isKept)
    removal?.release()
  },
)
