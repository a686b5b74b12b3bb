import { LANGUAGE_HEADER } from '@berth/contracts'
import { expect, test } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { DAY, HOUR } from '../../durations.ts'
import { serverWithBackups } from '../../testing/backups.ts'
import { addToken, applied, SERVER_PASSWORD, settled } from '../../testing/index.ts'
import { operationsOf } from '../../testing/operations.ts'
import { ENDPOINTS } from '../../web/endpoints.ts'
import { queueMail } from '../mail/outbox.ts'
import { emitServerEvent } from '../webhooks/events.ts'
import { reachAllowing } from '../webhooks/reach.ts'
import { startReceiver } from '../webhooks/testing/receiver.ts'
import { effectsIn, REPORT, startWorld } from './testing/world.ts'

const DATA = { '/srv/data': 'written after the backup' }
const PAUSED = { status: 503, body: { code: 'paused_after_restore' } }

test('work that was unfinished in the backup never runs, and erases nothing', async () => {
  const world = await startWorld()
  const { admin, owner, site, simulated } = world
  const [spared, reinstalled, restored, backedUp] = await Promise.all([
    site.install({ name: 'spared' }),
    site.install({ name: 'reinstalled' }),
    serverWithBackups(world, { name: 'restored', start_on_completion: false }),
    serverWithBackups(world, { name: 'backed-up' }),
  ])
  const monday = await restored.backUp('Monday')

  const releases: (() => void)[] = []
  async function stuckIn(task, begin) {
    const held = simulated.faults.holdNextTask(task)
    const begun = await begin()
    await held.started
    releases.push(held.release)
    return begun
  }
  await stuckIn('qmstop', () => admin.ok('DELETE', `/api/admin/servers/${spared.uuid}`))
  await stuckIn('qmdestroy', () =>
    owner.ok('POST', `/api/client/servers/${reinstalled.id}/settings/reinstall`, {
      template_uuid: site.template.uuid,
      account_password: SERVER_PASSWORD,
    }),
  )
  await stuckIn('qmrestore', () => owner.ok('POST', `${monday.path}/restore`, {}))
  await stuckIn('vzdump', () => owner.ok('POST', backedUp.path, { name: 'Tuesday' }))
  const installed = await stuckIn('qmclone', () => site.create({ name: 'installed' }))
  // Its undo is about to destroy the VM when the backup is taken.
  simulated.faults.failNextTask('resize')
  const retried = await stuckIn('qmdestroy', () => site.create({ name: 'retried' }))
  const abandoned = await stuckIn('qmclone', () => site.create({ name: 'abandoned' }))
  const iso = { name: 'Rescue', file_name: 'rescue.iso', link: 'https://mirror.example.com/a.iso' }
  await stuckIn('download', () => admin.ok('POST', `${site.nodePath}/isos`, iso))
  await world.backUp()

  for (const server of [spared, abandoned]) {
    await operationsOf(admin, server).cancel()
    await settled(admin, server)
  }
  for (const release of releases) release()
  await settled(admin, retried)
  await operationsOf(admin, retried).retry()
  const inUse = [spared, reinstalled, restored.server, backedUp.server, installed, retried]
  for (const server of inUse) {
    await settled(admin, server)
    simulated.editMachine(server.vmid, { files: DATA })
  }

  await world.restore()
  await world.signInAgain()
  const statuses = () => Promise.all(inUse.map(async (one) => (await world.read(one)).status))
  expect(await statuses()).toEqual([
    'deletion_failed',
    'install_failed',
    'restore_failed',
    null,
    'install_failed',
    'install_failed',
  ])
  expect((await world.read(spared)).status_reason).toContain('does not know how this ended')
  expect(await admin.get(`${site.nodePath}/isos`)).toMatchObject([{ state: 'failed' }])
  await world.surveys(2)
  expect(world.writes()).toEqual([])

  const report = await world.accept()
  const dropped = report.dropped_operations.map(({ kind, server }) => `${kind} ${server.name}`)
  expect(dropped).toEqual([
    'delete spared',
    'reinstall reinstalled',
    'restore restored',
    'backup backed-up',
    'install installed',
    'install retried',
    'install abandoned',
  ])
  const usable = ['Make it usable, as its VM is complete.']
  expect(effectsIn(report)).toEqual({
    reinstalled: usable,
    installed: usable,
    retried: usable,
    restored: ['Apply the settings that it has in the backup, as after any failed restore.'],
    'backed-up': ['Record that the backup “Tuesday” was finished.'],
  })
  expect(await statuses()).toEqual(['deletion_failed', null, 'restore_failed', null, null, null])

  // The one without a VM can be installed again, though not with a password from the backup.
  const retry = `/api/client/servers/${abandoned.id}/retry-installation`
  expect(await owner.invalid('POST', retry, {})).toHaveProperty('account_password')
  await owner.ok('POST', retry, { account_password: SERVER_PASSWORD })
  expect((await settled(admin, abandoned)).status).toBeNull()
  await applied(admin, restored.server)

  const drastic = world.writes().filter((write) => /^DELETE|status\/|vzdump|qemu$/.test(write))
  expect(drastic).toEqual([`POST /nodes/${simulated.nodeName}/qemu/${abandoned.vmid}/status/start`])
  for (const server of inUse) expect(world.vm(server)?.files).toMatchObject(DATA)
  expect(await owner.get(backedUp.path)).toMatchObject([{ name: 'Tuesday', state: 'succeeded' }])
  expect(simulated.archives()).toHaveLength(2)
})

test('during the pause people sign in and read, but nothing changes, here or on a node', async () => {
  const world = await startWorld()
  const { admin, owner, site } = world
  const { server, path, serverPath, backUp } = await serverWithBackups(world)
  await backUp('Monday')
  await owner.ok('PUT', `${path}/schedule`, {
    frequency: 'daily',
    time: '03:00',
    time_zone: 'UTC',
    keep: 1,
  })
  const { client: billing } = await addToken(admin)
  const userPath = `/users/${site.owner.id}`
  await billing.ok('POST', `/api/application${userPath}/generate-sso-token`)
  await admin.ok('POST', `/api/admin${userPath}/password-link`)
  world.panel.services.webhookReach = reachAllowing(['127.0.0.1'])
  const receiver = await startReceiver()
  const webhook = await admin.ok('POST', '/api/admin/webhooks', { url: receiver.origin })
  await admin.ok('POST', `/api/admin/webhooks/${webhook.id}/pause`)
  await emitServerEvent(world.db, 'server.suspended', { id: server.internal_id }, {})
  await queueMail(world.db, site.owner.id, { subject: 'Sent since', paragraphs: [] })
  const maintenance = `/api/admin/nodes/${world.second.id}/maintenance`
  await admin.ok('PUT', maintenance, { moves_servers: true })
  const laterStop = { stale_aspects: ['stop'], sync_after: fromNow(HOUR) }
  await world.db.query.updateTable('servers').set(laterStop).execute()
  await world.backUp()
  await world.restore()

  // All of these may have been used, ended or sent after the backup.
  expect((await owner.send('GET', serverPath)).status).toBe(401)
  for (const table of ['sign_on_links', 'password_links', 'outbox'] as const) {
    expect(await world.db.query.selectFrom(table).selectAll().execute()).toEqual([])
  }
  await world.signInAgain()
  expect(await admin.get(`/api/admin/webhooks/${webhook.id}/deliveries`)).toMatchObject([
    { state: 'failed' },
  ])

  expect(await admin.get(maintenance)).toMatchObject({ moves_servers: false })
  expect(await owner.get(`${serverPath}/state`)).toMatchObject({ state: 'running' })

  // Work for the loops, and a month for the watcher to end.
  const { query } = world.db
  const past = fromNow(-1000)
  await query.updateTable('backup_schedules').set({ next_run_at: past }).execute()
  await query.updateTable('backups').set({ sweep_at: past }).execute()
  const lastMonth = { bandwidth_period: fromNow(-40 * DAY), bandwidth_used: 1234 }
  await query
    .updateTable('servers')
    .set({ ...laterStop, sync_after: null, ...lastMonth })
    .execute()
  const operations = () => query.selectFrom('operations').select('id').orderBy('id').execute()
  const before = await operations()

  const closed = ENDPOINTS.filter(
    ({ id, method }) =>
      method !== 'GET' &&
      id !== 'application.users.sign-on' &&
      /^application|servers|backups|snapshots|firewall|isos|moves|maintenance|adoption|operations/.test(
        id,
      ),
  )
  expect(closed.length).toBeGreaterThan(60)
  for (const { id, method, path: pattern, access } of closed) {
    const url = pattern.replace(':server', server.uuid).replace(/:\w+/g, '1')
    const caller = { application: billing, admin }[access] ?? owner
    expect(await caller.send(method, url, {}), id).toMatchObject(PAUSED)
  }
  const order = () =>
    billing.fetch('/api/application/servers', {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': 'order-7' },
      body: JSON.stringify(site.order({ name: 'ordered' })),
    })
  expect((await order()).headers.get('retry-after')).toBe('300')
  const german = { method: 'PATCH', headers: { [LANGUAGE_HEADER]: 'de_DE' } }
  const refusal = await owner.fetch(`${serverPath}/state`, german)
  expect(await refusal.json()).toMatchObject({ message: expect.stringContaining('pausiert') })

  expect(await owner.get('/api/client/dashboard')).toMatchObject({ is_paused: true })
  expect(await admin.get('/api/admin/overview')).toMatchObject({ paused: 'panel' })
  await admin.ok('PUT', site.nodePath, site.fields)
  // A token may have been revoked since, so it cannot do what a session may.
  expect(await billing.send('PUT', site.nodePath, site.fields)).toMatchObject(PAUSED)
  // Whatever gets past the requests and the loops is stopped at the driver.
  const driver = await world.panel.services.drivers.forNode(site.node.id)
  const { id: installationId } = world.panel.services.installation
  const { vmid, uuid: serverUuid } = server
  const machine = { vmid, marker: { installationId, serverUuid, vmid } }
  await expect(driver.power(machine, 'kill')).rejects.toThrow('leaves this node alone')
  await expect(driver.snapshots.take(machine, 'first')).rejects.toThrow('leaves this node alone')

  await admin.get(REPORT)
  await world.surveys(3)
  expect(world.writes()).toEqual([])
  expect(await operations()).toEqual(before)
  const usage = await query.selectFrom('servers').select('bandwidth_used').execute()
  expect(usage).toEqual([{ bandwidth_used: 1234 }])

  await query.updateTable('backups').set({ sweep_at: null }).execute()
  await world.accept()
  await expect.poll(() => world.vm(server)?.status).toBe('stopped')
  const ordered = await order()
  expect([ordered.status, ordered.headers.has('idempotent-replayed')]).toEqual([200, false])
  expect(await owner.get('/api/client/dashboard')).toMatchObject({ is_paused: false })
  await world.surveys(1)
  expect(await owner.get(path)).toMatchObject([{ name: 'Monday' }])
})
