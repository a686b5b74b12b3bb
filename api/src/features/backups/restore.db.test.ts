import { GIB } from '@berth/contracts'
import { expect } from 'vitest'
import { type Scene, SERVER_PASSWORD, test } from '../../testing/index.ts'
import { SETTINGS } from '../servers/aspects/index.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { serverWithBackups } from '../../testing/backups.ts'

const NEW_ADDRESS = '192.0.2.200'

/** A backup of yesterday's disk, of a server whose plan, name and address have changed since. */
async function changedSinceBackup(scene: Scene) {
  const { db } = scene.panel.services
  const own = await serverWithBackups(scene)
  const { vmid, internal_id: id } = own.server
  scene.site.simulated.editMachine(vmid, { files: { '/data': 'yesterday' } })
  const backup = await own.backUp('yesterday')

  scene.site.simulated.editMachine(vmid, { files: { '/data': 'today', '/new': 'today' } })
  await db.transaction(async () => {
    await own.change({ cpu: 4, memory: 2 * GIB, disk: 30 * GIB, hostname: 'renamed.example.com' })
    await db.query
      .updateTable('addresses')
      .set({ address: NEW_ADDRESS })
      .where('server_id', '=', id)
      .execute()
    await own.change({ bandwidth_limit: GIB, bandwidth_used: GIB })
    await requestSync(db, { id }, SETTINGS)
  })
  await own.power('start')
  await own.power('kill')
  const today = own.vm().config
  expect(today).toMatchObject({ cores: '4', ipconfig0: expect.stringContaining(NEW_ADDRESS) })
  expect(today.net0).toContain('rate=0.95')
  const sendsFrom = (source: string) =>
    scene.site.simulated.passes(vmid, {
      direction: 'out',
      protocol: 'tcp',
      source,
      destination: '198.51.100.1',
      port: 443,
    })
  const hasTodaysSettings = (except = {}) => {
    expect(own.vm().config).toEqual({
      ...today,
      ...except,
      description: expect.stringContaining(own.server.uuid),
    })
    expect([sendsFrom(NEW_ADDRESS), sendsFrom(own.server.host_address)]).toEqual([true, false])
  }
  return { ...own, backup, hasTodaysSettings, restorePath: `${backup.path}/restore` }
}

test("a restore brings back the disk, and keeps today's limits, addresses and filters", async ({
  panel,
  admin,
  site,
}) => {
  const own = await changedSinceBackup({ panel, admin, site })
  const { client, restorePath, vm } = own
  await own.power('start')
  expect(await client.conflict('POST', restorePath)).toContain('Shut it down first')
  await own.power('kill')

  const task = site.simulated.faults.holdNextTask('qmrestore')
  await client.ok('POST', restorePath, { start_on_completion: true })
  await task.started
  const during = await client.get(own.serverPath)
  expect(during.status).toBe('restoring_backup')
  expect(during.operation.steps.slice(0, 2)).toMatchObject([
    { state: 'done' },
    { state: 'running' },
  ])
  expect(await client.conflict('DELETE', own.backup.path)).toContain('being restored')
  expect(await admin.conflict('DELETE', own.adminPath)).toContain('being restored')
  task.release()

  expect(await own.idle()).toMatchObject({
    status: null,
    power: 'running',
    operation: { state: 'succeeded' },
  })
  expect(vm().files).toEqual({ '/data': 'yesterday' })
  own.hasTodaysSettings()
})

test('a restore that fails midway says why, and never boots with old settings', async ({
  panel,
  admin,
  site,
}) => {
  const { faults } = site.simulated
  const own = await changedSinceBackup({ panel, admin, site })
  const { client, restorePath, vm } = own

  const mend = faults.refuse(/^PUT .*\/config$/, { message: 'no, on pve7', times: Infinity })
  await client.ok('POST', restorePath, { start_on_completion: true })
  await own.idle()
  const failed = await client.get(own.serverPath)
  expect(failed).toMatchObject({
    status: 'restore_failed',
    status_reason: expect.stringContaining('could not'),
  })
  expect(JSON.stringify(failed)).not.toContain('pve7')
  expect(vm().config).toMatchObject({
    cores: '2',
    onboot: '0',
    ipconfig0: expect.stringContaining(NEW_ADDRESS),
  })
  expect((await own.power('start')).operation.state).toBe('failed')
  expect(vm().status).toBe('stopped')
  mend()
  expect((await own.power('start')).power).toBe('running')
  own.hasTodaysSettings({ onboot: '0' })
})

test("a restore undoes a reinstall, but spares an unmanaged disk and a VM that is not the server's", async ({
  panel,
  admin,
  site,
}) => {
  const { simulated } = site
  // A template's second disk is the server's too, but only the first has the plan's size.
  simulated.editMachine(site.template.vmid, {
    config: { scsi2: 'local-lvm:base-1-disk-1,size=1G' },
  })
  simulated.editMachine(9002, { config: { virtio1: 'local-lvm:base-2-disk-1,size=1G' } })
  const { server, client, serverPath, backUp, idle, vm } = await serverWithBackups(
    { panel, admin, site },
    { start_on_completion: false },
  )
  await client.ok('PUT', `${serverPath}/settings/hardware/boot-order`, {
    order: ['scsi2', 'scsi0'],
  })
  const restorePath = `${(await backUp('any')).path}/restore`
  const ubuntu = await admin.ok('POST', `${site.groupPath}/templates`, {
    name: 'Ubuntu',
    vmid: 9002,
    login_user: 'ubuntu',
  })
  await client.ok('POST', `${serverPath}/settings/reinstall`, {
    template_uuid: ubuntu.uuid,
    account_password: SERVER_PASSWORD,
    start_on_completion: false,
  })
  expect((await idle()).image.name).toBe('Ubuntu')
  await client.ok('POST', restorePath)
  expect(await idle()).toMatchObject({ status: null, image: server.image })
  expect(vm().config.scsi2).toContain('size=1G')
  expect(Object.keys(vm().config).filter((slot) => /^(scsi|virtio|unused)\d/.test(slot))).toEqual([
    'scsi0',
    'scsi2',
  ])

  async function refusal(config: Record<string, string | null>) {
    simulated.editMachine(server.vmid, { config, files: { '/data': 'precious' } })
    await client.ok('POST', restorePath)
    const { status, operation } = await idle()
    expect([status, vm().files]).toEqual([null, { '/data': 'precious' }])
    return operation.failure
  }
  expect(await refusal({ scsi1: `local-lvm:vm-${server.vmid}-disk-7,size=8G` })).toContain(
    'does not manage',
  )
  expect(await refusal({ scsi1: null, description: 'Somebody else' })).toContain(
    'could not be confirmed',
  )

  simulated.removeArchive(simulated.archives()[0].volid)
  expect(await client.conflict('POST', restorePath)).toContain('no longer in')
})
