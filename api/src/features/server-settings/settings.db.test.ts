import { expect } from 'vitest'
import { HOUR } from '../../durations.ts'
import { settled, test } from '../../testing/index.ts'
import { publicKey } from './testing/keys.ts'

test('names, nameservers and keys reach the node, and ask for a restart until there was one', async ({
  admin,
  site,
}) => {
  const { simulated, owner } = site
  const { client } = owner
  simulated.editMachine(site.template.vmid, { config: { nameserver: '192.0.2.1' } })
  const server = await site.install()
  const path = `/api/client/servers/${server.id}`
  const config = () => simulated.machines()[0].config
  const needsRestart = async () => (await client.get(path)).restart_required
  const power = async (state: string) => {
    await client.ok('PATCH', `${path}/state`, { state })
    await settled(admin, server)
  }
  expect(server).toMatchObject({ nameservers: ['192.0.2.1'], restart_required: false })

  await client.ok('POST', `${path}/settings/rename`, { name: ' db ', hostname: server.hostname })
  expect(await client.get(path)).toMatchObject({ name: 'db', restart_required: false })
  await client.ok('POST', `${path}/settings/rename`, { name: 'db-2', hostname: 'db.example.com' })
  expect(await client.get(path)).toMatchObject({ name: 'db-2', restart_required: true })
  expect(config().name).toBe('db.example.com')
  await power('reset')
  expect(await needsRestart()).toBe(true)
  await power('restart')
  expect(await needsRestart()).toBe(false)

  const keys = [publicKey('token:42 ops@example.com'), publicKey('a+b 100%', { securityKey: true })]
  const keysPath = `${path}/settings/ssh-keys`
  await client.ok('POST', keysPath, { ssh_keys: keys[0] })
  await client.ok('POST', keysPath, { ssh_keys: keys.toReversed().join('\r\n\r\n') })
  const listed = await client.get(keysPath)
  expect(listed.map((key) => key.public_key)).toEqual(keys)
  expect(decodeURIComponent(config().sshkeys).split('\n')).toEqual(keys)
  const tooMany = Array.from({ length: 49 }, () => publicKey('')).join('\n')
  expect(await client.invalid('POST', keysPath, { ssh_keys: tooMany })).toEqual({
    ssh_keys: 'A server holds at most 50 keys, and this one has 2.',
  })

  // Stopped from inside, which only the watcher sees.
  expect(await needsRestart()).toBe(true)
  simulated.editMachine(server.vmid, { status: 'stopped' })
  await expect.poll(needsRestart).toBe(false)

  for (const { fingerprint } of listed) {
    await client.ok('DELETE', `${keysPath}/${encodeURIComponent(fingerprint)}`)
  }
  expect(config().sshkeys).toBeUndefined()
  const nameservers = ['2001:DB8:0::53', '192.0.2.53', '2001:db8::53']
  await client.ok('PUT', `${path}/settings/network`, { nameservers })
  expect(config().nameserver).toBe('2001:db8::53 192.0.2.53')
  await client.ok('PUT', `${path}/settings/network`, { nameservers: [] })
  expect(config().nameserver).toBeUndefined()
  expect(await client.get(path)).toMatchObject({ nameservers: [], restart_required: false })
})

test('a password goes through the agent where one answers, and is kept nowhere', async ({
  panel,
  site,
  nodeClock,
}) => {
  const { simulated } = site
  const { client } = site.owner
  const { db } = panel.services
  const server = await site.install()
  const path = `/api/client/servers/${server.id}`
  const needsRestart = async () => (await client.get(path)).restart_required
  const set = (password: string) => client.send('PUT', `${path}/settings/password`, { password })
  nodeClock.skip(60_000)

  expect((await set(' Green8`lake ')).status).toBe(204)
  expect(simulated.requests.findLast((sent) => sent.path.includes('/agent/')).parameters).toEqual({
    username: 'debian',
    password: ' Green8`lake ',
  })
  expect(simulated.acceptsPassword(server.vmid, ' Green8`lake ')).toBe(true)
  expect(await needsRestart()).toBe(false)

  simulated.faults.stopGuestAgents()
  expect((await set('Green8~lake')).status).toBe(204)
  expect(simulated.acceptsPassword(server.vmid, 'Green8~lake')).toBe(true)
  expect(await needsRestart()).toBe(true)

  // An hour on, it is restarted at the node, between two of the watcher's looks.
  const since = new Date(Date.now() - HOUR)
  await db.query.updateTable('server_readings').set({ restart_required_since: since }).execute()
  await expect.poll(needsRestart).toBe(false)

  const mend = simulated.faults.revokePrivileges('VM.Config.Cloudinit')
  expect((await set('Green8_lake')).status).toBe(503)
  mend()
  const operations = await db.query.selectFrom('operations').selectAll().execute()
  expect(operations.filter((row) => row.sealed_secret !== null)).toEqual([])
  const activity = await client.get('/api/client/activity')
  expect(activity.filter(({ event }) => event === 'server.password')).toHaveLength(2)
  expect(JSON.stringify([operations, activity, panel.logLines])).not.toContain('Green8')
})

test('with the node down, only the name can change', async ({ site }) => {
  const { client } = site.owner
  const server = await site.install()
  const path = `/api/client/servers/${server.id}`
  const before = site.simulated.machines()
  const comeBack = site.simulated.faults.goOffline()
  await site.health('offline')

  for (const [method, setting, body] of [
    ['POST', 'rename', { name: 'lost', hostname: 'lost' }],
    ['POST', 'reinstall', { template_uuid: site.template.uuid, account_password: 'Blue7_river' }],
    ['GET', 'hardware/boot-order', undefined],
    ['PUT', 'hardware/boot-order', { order: ['net0'] }],
    ['PUT', 'network', { nameservers: ['192.0.2.53'] }],
    ['PUT', 'password', { password: 'Blue7_river' }],
    ['POST', 'ssh-keys', { ssh_keys: publicKey('lost') }],
  ] as const) {
    expect((await client.send(method, `${path}/settings/${setting}`, body)).status, setting).toBe(
      503,
    )
  }
  const { name, hostname } = server
  expect(await client.get(path)).toMatchObject({ name, hostname, status: null, nameservers: [] })
  expect(await client.get(`${path}/settings/ssh-keys`)).toEqual([])

  await client.ok('POST', `${path}/settings/rename`, { name: 'kept', hostname })
  expect((await client.get(path)).name).toBe('kept')
  comeBack()
  expect(site.simulated.machines()).toEqual(before)
})
