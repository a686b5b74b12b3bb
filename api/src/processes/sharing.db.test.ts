/** Consoles, mail, webhooks, downloads and schedules have such tests beside their own. */

import { sql } from 'kysely'
import { describe, expect, onTestFinished } from 'vitest'
import { fromNow } from '../database/database.ts'
import { addCoterm } from '../features/coterms/testing/coterm.ts'
import { claimMail, postponeMail, queueMail } from '../features/mail/outbox.ts'
import { lockNode } from '../features/nodes/store.ts'
import { reachAllowing } from '../features/webhooks/reach.ts'
import { lockWebhook } from '../features/webhooks/store.ts'
import { WEBHOOKS } from '../features/webhooks/testing/index.ts'
import { startReceiver } from '../features/webhooks/testing/receiver.ts'
import { startTestNode } from '../simulator/testing/index.ts'
import {
  addToken,
  addUser,
  Client,
  nodeFields,
  onPostgres,
  settled,
  startTestPanel,
  startTestWorker,
  test as base,
} from '../testing/index.ts'
import { othersWait } from '../testing/locks.ts'
import { liveProcesses } from './registry.ts'

const test = base.extend({
  role: ['api', { scope: 'file' }],
  second: [
    async ({ storage, panel: _first }, provide) => {
      const second = await startTestPanel(storage, { role: 'api' })
      await provide(second)
      await second.stop()
    },
    { scope: 'file' },
  ],
})

/** The same browser, whose request the proxy sends to another process. */
function at({ url }, { cookies }: Client) {
  const browser = new Client(url)
  for (const [name, value] of cookies) browser.cookies.set(name, value)
  return browser
}

describe.skipIf(!onPostgres)('processes on one database', () => {
  test('keep work waiting for a worker, and tell admins that there is none', async ({
    storage,
    panel,
    second,
    admin,
    site,
  }) => {
    const { db } = panel.services
    const hasWorker = async () => (await admin.get('/api/admin/overview')).has_worker
    const stream = await at(second, admin).listen()
    onTestFinished(stream.close)
    const server = await site.create()
    expect(await hasWorker()).toBe(false)
    expect(site.simulated.machines()).toEqual([])

    const workers = await Promise.all([startTestWorker(storage), startTestWorker(storage)])
    for (const worker of workers) onTestFinished(worker.stop)
    expect(await settled(admin, server)).toMatchObject({ status: null, power: 'running' })
    expect(await hasWorker()).toBe(true)
    const roles = async () => (await liveProcesses(db)).map(({ role }) => role)
    expect(await roles()).toEqual(['api', 'api', 'worker', 'worker'])
    expect(stream.changes).toContainEqual({ resource: 'process' })
    expect(stream.changes).toContainEqual({ resource: 'server', server: server.uuid })

    // Each has a driver with the old pin, and must drop it.
    await site.simulated.faults.changeCertificate()
    const tls_fingerprint = site.simulated.fingerprint
    await at(second, admin).ok('PUT', site.nodePath, { ...site.fields, tls_fingerprint })
    for (const { services } of [panel, ...workers]) {
      expect(await (await services.drivers.forNode(site.node.id)).read(server.vmid)).toBeTruthy()
    }

    await Promise.all(workers.map((each) => each.stop()))
    expect(await roles()).toEqual(['api', 'api'])
    // One that was killed says no goodbye.
    const [alive] = await liveProcesses(db)
    const killed = { ...alive, id: sql`gen_random_uuid()`, role: 'worker', expires_at: fromNow(-1) }
    await db.query.insertInto('processes').values(killed).execute()
    expect(await hasWorker()).toBe(false)
  })

  test('do not blame the node for an edit that no worker took', async ({
    storage,
    site,
    hurry,
  }) => {
    const worker = await startTestWorker(storage)
    const { uuid } = await site.install().finally(worker.stop)
    hurry({ edit: 1 })
    const path = `/api/client/servers/${uuid}/settings/network`
    const reply = await site.owner.client.send('PUT', path, { nameservers: ['192.0.2.53'] })
    expect(reply).toMatchObject({ status: 503, body: { code: 'no_worker' } })
  })

  test('share sessions, sign-in links and the count of wrong passwords', async ({
    panel,
    second,
    admin,
  }) => {
    const user = await addUser(admin)
    const elsewhere = at(second, user.client)
    expect(await elsewhere.get('/api/client/account')).toMatchObject({ email: user.email })
    const stream = await elsewhere.listen()
    await user.client.ok('POST', '/auth/logout')
    expect((await elsewhere.send('GET', '/api/client/account')).status).toBe(401)
    await expect.poll(() => stream.ended).toBe(true)

    const billing = (await addToken(admin)).client
    const link = await billing.ok(
      'POST',
      `/api/application/users/${user.id}/generate-sso-token`,
      {},
    )
    const visits = [second, panel, second, panel].map(({ url }) =>
      new Client(url).fetch(`/authenticate?token=${link.token}`, { redirect: 'manual' }),
    )
    expect((await Promise.all(visits)).filter(({ status }) => status === 302)).toHaveLength(1)

    const guess = { ...user.credentials, password: 'not the password' }
    const guesses = Array.from({ length: 8 }, (_, index) =>
      new Client([panel, second][index % 2].url).trySignIn(guess),
    )
    expect((await Promise.all(guesses)).filter(({ status }) => status !== 429)).toHaveLength(5)
  })

  test('keep a mail for its present sender, whatever an earlier one says when it thaws', async ({
    panel,
    admin,
  }) => {
    const { db } = panel.services
    await db.query.deleteFrom('outbox').execute()
    await queueMail(db, (await addUser(admin)).id, { subject: 'Hello', paragraphs: [] })
    const lapsed = await claimMail(db, -1)
    expect(await claimMail(db, 600_000)).toMatchObject({ id: lapsed.id })

    await postponeMail(db, lapsed, -1, 'The server did not answer in time')

    expect(await claimMail(db, 600_000)).toBeUndefined()
  })

  test('leave a webhook to the next, if they were held up for a lease with its claim', async ({
    storage,
    panel,
    admin,
  }) => {
    const { db } = panel.services
    const receiver = await startReceiver()
    panel.services.webhookReach = reachAllowing(['127.0.0.1'])
    const { id } = await admin.ok('POST', WEBHOOKS, { url: receiver.origin })
    await admin.ok('POST', `${WEBHOOKS}/${id}/test`)
    const env = { BERTH_WEBHOOK_SUBNETS: '127.0.0.1' }

    const heldUp = await db.transaction(async () => {
      await lockWebhook(db, id)
      const worker = await startTestWorker(storage, { env })
      onTestFinished(() => worker.stop())
      await othersWait(db)
      worker.services.timing.lease = 0
      return worker
    })
    await heldUp.stop()
    expect(receiver.connections).toBe(0)

    await db.query.updateTable('webhooks').set({ held_until: null }).execute()
    onTestFinished((await startTestWorker(storage, { env })).stop)
    await receiver.arrival(1)
  })

  test("never deadlock a coterm's edit with a move, or with a node's edit", async ({
    panel,
    admin,
    site,
  }) => {
    const { db } = panel.services
    const simulated = await startTestNode()
    onTestFinished(() => simulated.close())
    const later = await admin.ok(
      'POST',
      '/api/admin/nodes',
      nodeFields(simulated, site.location.id),
    )
    const coterm = await addCoterm(admin)
    // Rewritten, the first node's row now lies behind the second's.
    await admin.ok('PUT', site.nodePath, site.fields)

    const { reply } = await db.transaction(async () => {
      await lockNode(db, site.node.id)
      const reply = admin.send('PUT', `${coterm.path}/nodes`, {
        node_ids: [later.id, site.node.id],
      })
      await othersWait(db)
      await sql`select from nodes where id = ${later.id} for no key update nowait`.execute(db.query)
      await sql`select from coterms where id = ${coterm.id} for key share nowait`.execute(db.query)
      return { reply }
    })
    expect((await reply).status).toBeLessThan(300)
  })
})
