import { GIB } from '@berth/contracts'
import { expect } from 'vitest'
import { SERVER_PASSWORD, settled, test } from '../../testing/index.ts'
import { saveServer } from '../servers/store.ts'

async function withServer({ admin, site }, snapshots: number | null) {
  const server = await site.install({ limits: { snapshots } })
  const { client } = site.owner
  const path = `/api/client/servers/${server.id}/snapshots`
  async function run(method: string, subpath: string, body?: object) {
    await client.ok(method, path + subpath, body)
    return settled(admin, server)
  }
  return {
    server,
    client,
    path,
    run,
    machine: () => site.simulated.machine(server.vmid),
    write: (text: string) => site.simulated.editMachine(server.vmid, { files: { '/data': text } }),
    async take(name: string) {
      await run('POST', '', { name })
      return (await client.get(path))[0]
    },
  }
}

test("a rollback brings back the disk, and keeps today's limits, addresses, firewall and power", async ({
  admin,
  site,
  panel,
}) => {
  const { simulated } = site
  const { db } = panel.services
  const { server, client, path, run, machine, write, take } = await withServer({ admin, site }, 1)
  write('then')
  const snapshot = await take(' current, ñ/../#1 ')
  expect(snapshot).toMatchObject({ name: 'current, ñ/../#1', state: 'ready' })
  expect(machine().snapshots).toEqual([`berth-${snapshot.uuid.replaceAll('-', '')}`])
  expect(await client.conflict('POST', path, { name: 'more' })).toContain('may have 1 snapshot')

  write('now')
  await saveServer(db, server.internal_id, { cpu: 3, disk: 30 * GIB })
  await db.query
    .updateTable('addresses')
    .set({ address: '192.0.2.99' })
    .where('server_id', '=', server.internal_id)
    .execute()
  const firewall = { version: 0, inbound_policy: 'drop', outbound_policy: 'accept', rules: [] }
  await client.ok('PUT', `/api/client/servers/${server.id}/firewall`, firewall)

  simulated.editMachine(server.vmid, { config: { net0: `${machine().config.net0},rate=10` } })

  const held = simulated.faults.holdNextTask('qmrollback')
  await client.ok('POST', `${path}/${snapshot.uuid}/rollback`)
  await held.started
  expect(await client.conflict('DELETE', `${path}/${snapshot.uuid}`)).toContain('being restored')
  held.release()
  expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
  expect(machine()).toMatchObject({ status: 'running', files: { '/data': 'then' } })
  expect(machine().config).toMatchObject({
    cores: '3',
    net0: expect.stringContaining('rate=10'),
    scsi0: expect.stringContaining('size=30G'),
    ipconfig0: expect.stringContaining('192.0.2.99'),
  })
  const ping = (direction, source, destination) =>
    simulated.passes(server.vmid, { direction, protocol: 'icmp', source, destination })
  expect(ping('in', '192.0.2.1', '192.0.2.99')).toBe(false)
  expect(ping('out', '192.0.2.10', '192.0.2.1')).toBe(false)
  expect(ping('out', '192.0.2.99', '192.0.2.1')).toBe(true)

  simulated.editMachine(server.vmid, { status: 'stopped' })
  expect(await run('POST', `/${snapshot.uuid}/rollback`)).toMatchObject({ status: null })
  expect(machine().status).toBe('stopped')

  await client.ok('POST', `/api/client/servers/${server.id}/settings/reinstall`, {
    template_uuid: site.template.uuid,
    account_password: SERVER_PASSWORD,
  })
  await settled(admin, server)
  expect([await client.get(path), machine().snapshots]).toEqual([[], []])
  expect(machine().config.net0).toContain('rate=10')
})

test('what the node cannot do is explained, and loses nothing', async ({ admin, site }) => {
  const { faults } = site.simulated
  const { server, client, path, run, machine, write, take } = await withServer(
    { admin, site },
    null,
  )
  const mend = faults.limitSnapshots('unsupported')
  const failed = await take('failed')
  expect(failed).toMatchObject({
    state: 'failed',
    failure: expect.stringContaining('Use a backup'),
  })
  expect((await client.send('GET', path)).body.slots_used).toBe(0)
  expect(await client.conflict('POST', `${path}/${failed.uuid}/rollback`)).toContain('is ready')
  await run('DELETE', `/${failed.uuid}`)
  mend()

  faults.limitSnapshots('newest_only')
  write('first')
  const [first, second] = [await take('first'), await take('second')]
  write('today')
  expect(await run('POST', `/${first.uuid}/rollback`)).toMatchObject({
    status: null,
    status_reason: null,
    operation: { failure: expect.stringContaining('Delete the newer snapshots') },
  })
  expect(machine()).toMatchObject({ status: 'running', files: { '/data': 'today' } })

  faults.failNextTask('qmdelsnapshot', 'dataset is busy')
  await run('DELETE', `/${second.uuid}`)
  await expect
    .poll(async () => (await client.get(path))[0])
    .toMatchObject({ state: 'ready', failure: expect.stringContaining('could not be deleted') })
  await run('DELETE', `/${second.uuid}`)
  faults.failNextTask('qmrollback')
  expect(await run('POST', `/${first.uuid}/rollback`)).toMatchObject({
    status: 'restore_failed',
    status_reason: expect.stringContaining('Try again'),
  })
  expect(await run('POST', `/${first.uuid}/rollback`)).toMatchObject({ status: null })
  expect(machine()).toMatchObject({ status: 'running', files: { '/data': 'first' } })

  write('today')
  site.simulated.editMachine(server.vmid, { config: { description: 'Not yours' } })
  expect(await run('POST', `/${first.uuid}/rollback`)).toMatchObject({
    operation: { failure: expect.stringContaining('left alone') },
  })
  expect(machine().files).toEqual({ '/data': 'today' })

  const other = await site.install({ limits: { snapshots: 0 }, start_on_completion: false })
  const otherPath = `/api/client/servers/${other.id}/snapshots`
  expect(await client.conflict('POST', otherPath, { name: 'a' })).toContain('has no snapshots')
  expect((await client.send('POST', `${otherPath}/${first.uuid}/rollback`)).status).toBe(404)
  expect((await client.send('DELETE', `${otherPath}/${first.uuid}`)).status).toBe(404)

  faults.goOffline()
  await site.health('offline')
  expect((await client.send('POST', path, { name: 'late' })).status).toBe(503)
  expect((await client.send('DELETE', `${path}/${first.uuid}`)).status).toBe(503)
  expect(await client.get(path)).toEqual([first])
})
