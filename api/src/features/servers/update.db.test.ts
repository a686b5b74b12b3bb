import { expect } from 'vitest'
import {
  adminPath,
  applied,
  clientPath,
  gone,
  SERVER_PASSWORD,
  settled,
  test,
} from '../../testing/index.ts'

test('names change together or not at all, and `status` suspends as billing modules ask', async ({
  admin,
  site,
}) => {
  const server = await site.install({ description: 'old' })
  const patch = (body) => admin.ok('PATCH', adminPath(server), body)
  const vm = () => site.simulated.machines()[0]
  for (const [change, field] of [
    [{ hostname: 'a_b' }, 'hostname'],
    [{ user_id: 999_999 }, 'user_id'],
    [{ status: 'installing' }, 'status'],
    [{ node_id: 1 }, 'node_id'],
  ]) {
    const errors = await admin.invalid('PATCH', adminPath(server), { name: 'lost', ...change })
    expect(Object.keys(errors)).toEqual([field])
  }
  expect(await patch([])).toMatchObject({ name: 'web-1', description: 'old' })

  const names = { name: ' Shop ', hostname: 'shop.example.com', description: '', status: null }
  expect(await patch(names)).toMatchObject({
    name: 'Shop',
    description: null,
    restart_required: true,
  })
  await applied(admin, server)
  expect(vm().config.name).toBe('shop.example.com')
  expect((await patch(names)).pending_changes).toBeNull()

  expect(await patch({ status: 'suspended' })).toMatchObject({ status: 'suspended' })
  await applied(admin, server)
  expect(vm().status).toBe('stopped')
  const late = { status: null, if_status: 'install_failed' }
  expect(await admin.conflict('PATCH', adminPath(server), late)).toMatch('has changed')
  expect(await patch({ status: null })).toMatchObject({ status: null, suspended: false })
  await applied(admin, server)
  expect(vm().status).toBe('running')
})

test('a running install keeps its status; cleared after failing, the server has no VM and says so', async ({
  panel,
  admin,
  site,
}) => {
  const { client } = site.owner
  const held = site.simulated.faults.holdNextTask('qmclone')
  site.simulated.faults.failNextTask('resize', 'the disk is on fire')
  const server = await site.create()
  const patch = (body) => admin.ok('PATCH', adminPath(server), body)
  await held.started
  expect(await admin.conflict('PATCH', adminPath(server), { status: null })).toMatch('cancel it')
  await patch({ status: 'suspended' })
  expect(await patch({ status: null })).toMatchObject({ status: 'installing', suspended: false })
  held.release()
  expect((await settled(admin, server)).status).toBe('install_failed')

  await patch({ status: 'suspended' })
  expect(await patch({ status: null })).toMatchObject({ status: 'suspended' })
  await patch({ status: null })
  expect(await client.get(clientPath(server))).toMatchObject({ status: null, has_machine: false })
  const start = client.conflict('PATCH', clientPath(server, '/state'), { state: 'start' })
  expect(await start).toMatch('has no system')
  for (const copies of ['/backups', '/snapshots']) {
    const refusal = await client.conflict('POST', clientPath(server, copies), { name: 'empty' })
    expect(refusal).toMatch('has no system')
  }
  const secrets = panel.services.db.query
    .selectFrom('operations')
    .select('sealed_secret')
    .where('server_id', '=', server.internal_id)
  expect(await secrets.execute()).toEqual([{ sealed_secret: null }])

  await client.ok('POST', clientPath(server, '/settings/reinstall'), {
    template_uuid: site.template.uuid,
    account_password: SERVER_PASSWORD,
    start_on_completion: false,
  })
  expect(await settled(admin, server)).toMatchObject({ status: null, has_machine: true })
  await applied(admin, server)
  expect(site.simulated.machines()).toMatchObject([{ status: 'stopped' }])
})

test('a stuck or failed restore is cleared, and its VM gets every setting again', async ({
  panel,
  admin,
  site,
}) => {
  const server = await site.install({ start_on_completion: false })
  const { config } = site.simulated.machines()[0]
  const row = panel.services.db.query.updateTable('servers').where('id', '=', server.internal_id)
  for (const status of ['restoring_backup', 'restore_failed'] as const) {
    await row.set({ operation_status: status }).execute()
    const net0 = config.net0.replace('firewall=1', 'firewall=0')
    site.simulated.editMachine(server.vmid, { config: { net0, cores: '9', onboot: '0' } })

    await admin.ok('PATCH', adminPath(server), { status: null })
    expect(await applied(admin, server)).toMatchObject({ status: null, has_machine: true })
    expect(site.simulated.machines()[0].config).toMatchObject({
      net0: expect.stringContaining('firewall=1'),
      cores: '2',
      onboot: '1',
    })
  }
})

test('restoring access undoes a failed deletion, and does not stop a running one', async ({
  admin,
  site,
}) => {
  const server = await site.install()
  const { client } = site.owner
  const { faults } = site.simulated
  const restoreAccess = () => admin.ok('PATCH', adminPath(server), { status: null })
  const resize = () => admin.conflict('PATCH', adminPath(server, '/settings/build'), { cpu: 4 })
  const backup = await client.ok('POST', clientPath(server, '/backups'), { name: 'last' })
  await settled(admin, server)

  faults.failNextTask('qmdestroy', 'the volume is busy')
  await admin.ok('DELETE', adminPath(server))
  const failed = await settled(admin, server)
  expect(failed.status).toBe('deletion_failed')
  // An admin is the provider.
  expect([failed.status_reason, failed.operation.failure]).toEqual(
    Array(2).fill("The server's node could not do this. Try again."),
  )
  expect((await client.get(clientPath(server))).status_reason).toContain('contact your provider')
  expect(await resize()).toMatch('failed to delete')
  expect(await restoreAccess()).toMatchObject({ status: null, has_machine: true })
  await client.ok('PATCH', clientPath(server, '/state'), { state: 'start' })
  expect((await settled(admin, server)).power).toBe('running')

  // This time the VM goes, and its backup will not.
  const mend = faults.refuse(/^DELETE .*\/content\//, { message: 'read-only', status: 403 })
  await admin.ok('DELETE', adminPath(server))
  expect((await settled(admin, server)).status).toBe('deletion_failed')
  expect(await restoreAccess()).toMatchObject({ status: null, has_machine: false })
  mend()
  const restore = clientPath(server, `/backups/${backup.uuid}/restore`)
  expect(await client.conflict('POST', restore, {})).toMatch('has no system')

  const carryOn = faults.hang(/\/content/)
  await admin.ok('DELETE', adminPath(server))
  expect(await resize()).toMatch('being deleted')
  expect(await restoreAccess()).toMatchObject({ status: null, operation: { state: 'running' } })
  carryOn()
  await gone(admin, server)
})
