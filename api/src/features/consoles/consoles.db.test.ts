import { once } from 'node:events'
import { request } from 'node:http'
import { json } from 'node:stream/consumers'
import { describe, expect, onTestFinished } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { HOUR } from '../../durations.ts'
import { LIMITS, THROTTLES } from '../../limits.ts'
import {
  addUser,
  Client,
  onPostgres,
  settled,
  signIn,
  startTestPanel,
  test,
} from '../../testing/index.ts'
import { announce, serverChange } from '../events/changes.ts'
import { opened, ticketFor, ticketPath, view } from './testing/viewer.ts'

/** Another process on the same database. The embedded one allows none, so there it is the same. */
async function neighbourOf(panel, storage) {
  if (!onPostgres) return panel
  const neighbour = await startTestPanel(storage)
  onTestFinished(() => neighbour.stop())
  return neighbour
}

describe('a console', () => {
  test('opens once for a ticket, for its session, server and type', async ({
    panel,
    storage,
    site,
  }) => {
    const [server, other] = await Promise.all([site.install(), site.install()])
    const { client, credentials } = site.owner
    const { db } = panel.services
    const neighbour = await neighbourOf(panel, storage)
    expect(await client.invalid('POST', ticketPath(server), { type: 'rdp' })).toHaveProperty('type')

    const pass = await ticketFor(client, server)
    const otherPath = pass.path.replace(server.uuid, other.uuid)
    expect(await view(client, pass, { origin: 'https://example.com' }).outcome).toContain('403')
    expect(await view(new Client(panel.url), pass).outcome).toBe('signed_out')
    expect(await view(await signIn(panel.url, credentials), pass).outcome).toBe('bad_ticket')
    expect(await view(client, { ...pass, path: otherPath }).outcome).toBe('bad_ticket')

    const rivals = [panel, neighbour, panel, neighbour].map(({ url }) =>
      view(client, pass, { panel: url }),
    )
    const outcomes = await Promise.all(rivals.map(({ outcome }) => outcome))
    expect(outcomes.filter((outcome) => outcome !== 'bad_ticket')).toEqual(['ready'])

    const viewer = rivals[outcomes.indexOf('ready')]
    viewer.socket.send(JSON.stringify({ type: 'resize', cols: 100, rows: 30 }))
    viewer.socket.send(Buffer.from('debian\r'))
    await expect.poll(() => viewer.output).toMatch(/login: debian\r\nPassword: $/)
    expect(site.simulated.consoles.size(server.vmid)).toEqual({ columns: 100, rows: 30 })
    await expect
      .poll(async () => (await client.get('/api/client/activity'))[0])
      .toMatchObject({ summary: 'Opened the serial console', ip: '127.0.0.1' })

    const graphical = view(client, await ticketFor(client, server, 'novnc'))
    await expect.poll(() => graphical.output).toBe('RFB 003.008\n')
    graphical.socket.send(Buffer.from('RFB 003.008\n'))
    await expect.poll(() => graphical.output).toBe('RFB 003.008\n\x01\x01')

    const stale = await ticketFor(client, server)
    const rows = await db.query.selectFrom('consoles').selectAll().orderBy('id').execute()
    const newest = rows.at(-1)!
    expect(newest.expires_at.getTime() - newest.created_at.getTime()).toBe(60_000)
    await db.query
      .updateTable('consoles')
      .set({ expires_at: fromNow(-1) })
      .where('id', '=', newest.id)
      .execute()
    expect(await view(client, stale).outcome).toBe('bad_ticket')

    const kept = JSON.stringify([rows, panel.logLines, neighbour.logLines])
    for (const secret of [pass.ticket, stale.ticket, 'PVEVNC']) expect(kept).not.toContain(secret)
  })

  test('closes, in any process, when its viewer loses the right to it', async ({
    panel,
    storage,
    admin,
    site,
    hurry,
  }) => {
    const server = await site.install()
    const { client, credentials } = site.owner
    const { db } = panel.services
    const serverPath = `/api/admin/servers/${server.uuid}`
    const neighbour = await neighbourOf(panel, storage)
    // So that only an announcement can close it.
    neighbour.services.timing.consoleKeepalive = 600_000
    async function endingAfter(holder: Client, change: () => Promise<unknown>) {
      const viewer = await opened(holder, server, { panel: neighbour.url })
      await change()
      const ending = await viewer.ending
      await expect.poll(() => site.simulated.consoles.connected(server.vmid)).toBe(0)
      return ending
    }

    const laptop = await signIn(panel.url, credentials)
    expect(await endingAfter(laptop, () => laptop.ok('POST', '/auth/logout'))).toBe('signed_out')

    const [demoted, deleted] = [
      await addUser(admin, { root_admin: true }),
      await addUser(admin, { root_admin: true }),
    ]
    const demote = () =>
      admin.ok('PUT', `/api/admin/users/${demoted.id}`, {
        name: 'Customer',
        email: demoted.email,
        root_admin: false,
      })
    expect(await endingAfter(demoted.client, demote)).toBe('no_longer_admin')
    const remove = () => admin.ok('DELETE', `/api/admin/users/${deleted.id}`)
    expect(await endingAfter(deleted.client, remove)).toBe('signed_out')

    const setStatus = async (operation_status) => {
      await db.query
        .updateTable('servers')
        .set({ operation_status })
        .where('uuid', '=', server.uuid)
        .execute()
      await announce(db, serverChange(server))
    }
    for (const [status, ending] of [
      ['installing', 'installing'],
      ['restoring_snapshot', 'restoring'],
    ]) {
      expect(await endingAfter(client, () => setStatus(status))).toBe(ending)
      await setStatus(null)
    }

    const early = await ticketFor(client, server)
    expect(
      await endingAfter(client, () => admin.ok('POST', `${serverPath}/settings/suspend`)),
    ).toBe('suspended')
    expect(await view(client, early).outcome).toBe('suspended')
    expect(await client.conflict('POST', ticketPath(server), { type: 'novnc' })).toContain(
      'suspended',
    )
    const power = () => expect.poll(() => site.simulated.machines()[0]?.status)
    await power().toBe('stopped')
    await admin.ok('POST', `${serverPath}/settings/unsuspend`)
    await power().toBe('running')
    await settled(admin, server)

    const formerOwners = await ticketFor(client, server)
    const handOver = () => admin.ok('PATCH', serverPath, { user_id: demoted.id })
    expect(await endingAfter(client, handOver)).toBe('owner_changed')
    expect(await view(client, formerOwners).outcome).toBe('owner_changed')

    hurry({ consoleKeepalive: 300 })
    const session = db.query
      .selectFrom('sessions')
      .select('last_active_at')
      .where('user_id', '=', demoted.id)
    const idleFor = (hours: number) =>
      db.query
        .updateTable('sessions')
        .set({ last_active_at: fromNow(-hours * HOUR) })
        .where('user_id', '=', demoted.id)
        .returning('last_active_at')
        .execute()
    const idle = view(demoted.client, await ticketFor(demoted.client, server, 'novnc'))
    await expect.poll(() => idle.output).toBe('RFB 003.008\n')

    // What a graphical viewer sends by itself is no activity, but a key is.
    const since = await idleFor(1)
    idle.socket.send(Buffer.from('RFB 003.008\n'))
    await expect.poll(() => idle.output).toBe('RFB 003.008\n\x01\x01')
    const leases = db.query
      .selectFrom('consoles')
      .select('expires_at')
      .orderBy('id', 'desc')
      .limit(1)
    for (let renewals = 0; renewals < 2; renewals++) {
      const lease = await leases.execute()
      await expect.poll(() => leases.execute()).not.toEqual(lease)
    }
    expect(await session.execute()).toEqual(since)
    for (const message of [[1], [1], [4, 1, 0, 0, 0, 0, 0, 0x61]])
      idle.socket.send(Buffer.from(message))
    await expect.poll(() => session.execute()).not.toEqual(since)

    await idleFor(13)
    expect(await idle.ending).toBe('signed_out')
    hurry({ consoleKeepalive: 600_000 })

    expect(await endingAfter(admin, () => admin.ok('DELETE', serverPath))).toBe('deleted')
  })

  test('says why it cannot open, and keeps to its limits', async ({ admin, site }) => {
    const server = await site.install()
    const { client } = site.owner
    const { simulated } = site
    const outcome = async () => view(client, await ticketFor(client, server)).outcome

    const wordy = await opened(client, server)
    wordy.socket.send('{"type":"resize","cols":0,"rows":1}')
    expect(await wordy.ending).toBe('bad_message')
    const greedy = await opened(client, server)
    greedy.socket.send(Buffer.alloc(64 * 1024 + 1))
    expect(await greedy.ending).toBe(1009)

    simulated.editMachine(server.vmid, { config: { serial0: null } })
    expect(await outcome()).toBe('no_serial_port')
    simulated.editMachine(server.vmid, { config: { serial0: 'socket' }, status: 'stopped' })
    expect(await outcome()).toBe('stopped')
    simulated.editMachine(server.vmid, { status: 'running' })
    simulated.faults.refuse(/termproxy/, { message: 'Permission check failed', status: 403 })
    expect(await outcome()).toBe('unavailable')

    const crowd = await Promise.all(
      Array.from({ length: LIMITS.consoles }, () => opened(client, server)),
    )
    expect(await outcome()).toBe('too_many')
    const early = await ticketFor(client, server)
    const comeBack = simulated.faults.goOffline()
    for (const { ending } of crowd) expect(await ending).toBe('dropped')
    expect(await view(client, early).outcome).toBe('node_unreachable')
    await site.health('offline')
    expect((await client.send('POST', ticketPath(server), { type: 'novnc' })).status).toBe(503)
    comeBack()
    await site.health('online')

    const asks = Array.from({ length: THROTTLES['console-tickets'].allowed + 1 }, () =>
      admin.send('POST', ticketPath(server), { type: 'novnc' }),
    )
    const refused = (await Promise.all(asks)).filter(({ status }) => status !== 200)
    expect(refused.map(({ status, headers }) => [status, headers.has('retry-after')])).toEqual([
      [429, true],
    ])
  })

  test('does not hold up the exit, even while its node hangs', async ({
    panel,
    storage,
    site,
    skip,
  }) => {
    skip(!onPostgres, 'It needs a second process.')
    const server = await site.install()
    const { client } = site.owner
    const neighbour = await neighbourOf(panel, storage)
    const open = await opened(client, server, { panel: neighbour.url })
    const answer = site.simulated.faults.hang(/vncproxy/)
    const waiting = view(client, await ticketFor(client, server, 'novnc'), { panel: neighbour.url })
    await expect
      .poll(() => site.simulated.requests.some(({ path }) => path.endsWith('vncproxy')))
      .toBe(true)

    await neighbour.stop()
    expect([await open.ending, await waiting.ending]).toEqual(['dropped', 'dropped'])
    answer()
  })
})

test('a request that offers to switch to HTTP/2 is served as any other', async ({ admin }) => {
  const offer = request(`${admin.origin}/auth/login`, {
    method: 'POST',
    agent: false,
    headers: {
      connection: 'Upgrade',
      upgrade: 'h2c',
      'content-type': 'application/json',
      cookie: 'XSRF-TOKEN=a',
      'x-xsrf-token': 'a',
    },
  })
  const [reply] = await once(offer.end('{"email":"a@example.com"}'), 'response')
  expect(Object.keys((await json(reply)).errors)).toEqual(['password'])
})
