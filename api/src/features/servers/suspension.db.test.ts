import { expect } from 'vitest'
import { addUser, adminPath, settled, statePath, test } from '../../testing/index.ts'

test('a suspension locks the owner out at once, and the VM follows when it can', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  const server = await site.install()
  const { client } = site.owner
  const vm = () => site.simulated.machines()[0]
  const newest = panel.services.db.query
    .selectFrom('operations')
    .select('state')
    .orderBy('id', 'desc')
  const syncState = async () => (await newest.executeTakeFirstOrThrow()).state

  const shutdown = site.simulated.faults.holdNextTask('qmshutdown')
  await client.ok('PATCH', statePath(server), { state: 'shutdown' })
  await shutdown.started
  await admin.ok('POST', adminPath(server, '/settings/suspend'), [])
  await admin.ok('POST', adminPath(server, '/settings/suspend'))
  expect(await client.conflict('PATCH', statePath(server), { state: 'start' })).toMatch('suspended')
  await expect.poll(vm).toMatchObject({ status: 'stopped', config: { onboot: '0' } })

  // As when a node that has just come back starts its guests.
  await expect.poll(syncState).toBe('succeeded')
  site.simulated.editMachine(server.vmid, { status: 'running' })
  await expect.poll(vm).toMatchObject({ status: 'stopped' })
  await expect.poll(syncState).toBe('succeeded')

  // An attempt that the outage broke off does not delay the next.
  const deliver = site.simulated.faults.hang(/^GET .*\/config$/)
  await admin.ok('POST', adminPath(server, '/settings/unsuspend'))
  expect((await client.get(`/api/client/servers/${server.id}`)).status).toBeNull()
  await expect.poll(syncState).toBe('running')
  const mend = site.simulated.faults.goOffline()
  await site.health('offline')
  hurry({ nodeOutage: 0 })
  await expect.poll(syncState).toBe('failed')
  deliver()
  mend()
  await expect.poll(vm).toMatchObject({ status: 'running', config: { onboot: '1' } })
  expect(await client.get('/api/client/activity?filter[*]=server.suspend')).toHaveLength(1)
})

test('a server suspended while it installs keeps that status, and is never started', async ({
  admin,
  site,
}) => {
  const clone = site.simulated.faults.holdNextTask('qmclone')
  const server = await site.create()
  await clone.started
  expect(await site.owner.client.conflict('GET', statePath(server))).toContain('being installed')
  await admin.ok('POST', adminPath(server, '/settings/suspend'))
  expect((await admin.get(adminPath(server))).status).toBe('installing')

  clone.release()
  expect(await settled(admin, server)).toMatchObject({ status: 'suspended', power: 'stopped' })
  expect(site.simulated.requests.filter(({ path }) => path.endsWith('/start'))).toEqual([])
})

test("a change of owner ends the former owner's access, and tells their open pages", async ({
  admin,
  site,
}) => {
  const server = await site.install()
  const buyer = await addUser(admin)
  const [former, admins] = [await site.owner.client.listen(), await admin.listen()]
  const patch = (body) => admin.invalid('PATCH', adminPath(server), body)
  expect(await patch({ user_id: 999_999 })).toEqual({ user_id: 'There is no such user.' })
  expect(await patch({ user_id: buyer.id, vmid: 5 })).toHaveProperty('vmid')

  await admin.ok('PATCH', adminPath(server), { user_id: buyer.id })
  expect((await site.owner.client.send('GET', statePath(server))).status).toBe(404)
  expect(await buyer.client.get(statePath(server))).toMatchObject({ state: 'running' })
  const removal = { resource: 'server', server: server.uuid, removed: true }
  await expect.poll(() => former.changes).toContainEqual(removal)
  await expect.poll(() => admins.changes).toContainEqual({ resource: 'user' })
  expect(admins.changes).not.toContainEqual(removal)
  former.close()
  admins.close()
})
