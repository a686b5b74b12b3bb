import { MOST_WEBHOOKS } from '@berth/contracts'
import { expect } from 'vitest'
import { fromNow, NOW } from '../../database/database.ts'
import { DAY } from '../../durations.ts'
import { THROTTLES } from '../../limits.ts'
import { addToken, addUser, ADMIN, onPostgres, startTestPanel } from '../../testing/index.ts'
import { pruneWebhooks, queueEvent } from './outbox.ts'
import { reachAllowing } from './reach.ts'
import { test, WEBHOOKS } from './testing/index.ts'
import { verified } from './testing/receiver.ts'

/** An event that needs no server. */
function happen({ services }, name = 'pve') {
  const node = { id: 1, name, fqdn: 'pve.example.com', location_id: 1 }
  const data = { node, down_since: new Date().toISOString() }
  return queueEvent(services.db, { type: 'node.up', subject: name, data })
}

/** The webhook's first delivery, once it has had so many attempts. */
async function afterAttempts(webhook, count: number) {
  await expect.poll(async () => (await webhook.log())[0].attempts_count).toBe(count)
  return (await webhook.log())[0]
}

test('a webhook is made, tested, changed, given a new secret and deleted', async ({
  panel,
  admin,
  addWebhook,
}) => {
  const { db } = panel.services
  const hook = await addWebhook({ description: ' Billing ', events: ['node.up', ' node.down'] })
  expect(hook).toMatchObject({ description: 'Billing', events: ['node.down', 'node.up'] })
  expect(hook).toMatchObject({ health: 'untried', secret: expect.stringMatching(/^whsec_.{44}$/) })

  hook.receiver.answer(200, {}, 'thanks')
  const queued = await admin.ok('POST', `${hook.path}/test`)
  expect(await hook.event(1)).toMatchObject({ type: 'webhook.test', data: { webhook_id: hook.id } })
  await afterAttempts(hook, 1)
  const [sent] = hook.receiver.requests
  expect(await admin.get(`${hook.path}/deliveries/${queued.id}`)).toMatchObject({
    state: 'succeeded',
    message_id: sent.headers['webhook-id'],
    payload: sent.body,
    next_attempt_at: null,
    attempts: [{ status: 200, error: null, reply: 'thanks' }],
  })
  expect(await admin.ok('PUT', hook.path, { events: null })).toMatchObject({
    url: hook.url,
    description: 'Billing',
    events: null,
    health: 'healthy',
  })

  const { secret, old_secret_expires_at } = await admin.ok('POST', `${hook.path}/rotate-secret`)
  expect(old_secret_expires_at).not.toBeNull()
  await happen(panel)
  expect(verified(await hook.receiver.arrival(2), secret)).toEqual(await hook.event(2))
  await db.query
    .updateTable('webhooks')
    .set({ old_secret_expires_at: fromNow(-DAY) })
    .execute()
  await happen(panel)
  expect(verified(await hook.receiver.arrival(3), secret).type).toBe('node.up')
  await expect(hook.event(3)).rejects.toThrow('No matching signature')

  const activity = JSON.stringify(await admin.get('/api/admin/activity'))
  expect(activity).toContain(`Rotated the secret of the webhook ${hook.receiver.origin}"`)
  const stored = await db.query.selectFrom('webhooks').selectAll().execute()
  expect(JSON.stringify([stored, activity, await hook.read(), panel.logLines])).not.toContain(
    'whsec_',
  )

  await admin.ok('DELETE', hook.path)
  expect((await admin.send('GET', `${hook.path}/deliveries`)).status).toBe(404)
})

test('bad addresses and too many webhooks are refused', async ({ panel, admin, addWebhook }) => {
  const hook = await addWebhook()
  const { port } = hook.receiver
  expect(
    await admin.invalid('POST', WEBHOOKS, { url: `http://a:b@127.0.0.1:${port}`, events: [] }),
  ).toEqual({
    url: expect.stringContaining('Leave out the user name'),
    events: 'Choose at least one event.',
  })
  for (let count = 1; count < MOST_WEBHOOKS; count++) {
    await admin.ok('POST', WEBHOOKS, { url: ` <${hook.url}> ` })
  }
  expect(await admin.conflict('POST', WEBHOOKS, { url: hook.url })).toContain('at most 20')

  // What was allowed when it was saved is checked again when it is dialled.
  panel.services.webhookReach = reachAllowing([])
  const refusal = { url: expect.stringContaining('BERTH_WEBHOOK_SUBNETS') }
  expect(await admin.invalid('POST', WEBHOOKS, { url: `http://0x7f.1:${port}` })).toEqual(refusal)
  expect(await admin.invalid('PUT', hook.path, { url: `http://localhost:${port}` })).toEqual(
    refusal,
  )
  await admin.ok('POST', `${hook.path}/test`)
  expect(await afterAttempts(hook, 1)).toMatchObject({
    state: 'failed',
    last_attempt: { status: null, error: refusal.url },
  })
  expect(hook.receiver.connections).toBe(0)
})

test('an API token can watch and redeliver, but not listen in or silence', async ({
  admin,
  addWebhook,
}) => {
  const hook = await addWebhook()
  const { client } = await addToken(admin)
  for (const [method, path] of [
    ['POST', WEBHOOKS],
    ['PUT', hook.path],
    ['DELETE', hook.path],
    ['POST', `${hook.path}/pause`],
    ['POST', `${hook.path}/rotate-secret`],
  ]) {
    expect((await client.send(method, path, { url: hook.url })).body.code).toBe(
      'token_session_only',
    )
  }
  hook.receiver.answer(404, {}, 'Cannot POST /hook?key=hush')
  const { id } = await client.ok('POST', `${hook.path}/test`)
  await afterAttempts(hook, 1)
  const seen = [
    await client.get(WEBHOOKS),
    await client.ok('POST', `${hook.path}/deliveries/${id}/redeliver`),
  ]
  expect(seen[0]).toMatchObject([{ url: hook.receiver.origin, health: 'failing' }])
  expect(JSON.stringify(seen)).not.toContain('hush')
  expect(await client.get(`${WEBHOOKS}?filter[*]=hush`)).toEqual([])
  expect(await admin.get(`${WEBHOOKS}?filter[*]=hush`)).toHaveLength(1)
})

test('a delivery is retried under one id, given up, and redelivered', async ({
  panel,
  admin,
  addWebhook,
  hurry,
}) => {
  hurry({ webhookRetry: 20 })
  const { db } = panel.services
  const [hook, other] = [await addWebhook(), await addWebhook({ events: ['node.down'] })]
  hook.receiver.answer(500)
  await happen(panel)
  const { id, ...waiting } = await afterAttempts(hook, 2)
  expect(waiting).toMatchObject({ state: 'pending', next_attempt_at: expect.any(String) })
  expect(await hook.read()).toMatchObject({ health: 'failing', pending_count: 1 })

  // To the schedule's last attempt. Any change wakes the courier.
  await db.query.updateTable('webhook_deliveries').set({ failures: 11, due_at: NOW }).execute()
  await admin.ok('PUT', other.path, {})
  expect(await afterAttempts(hook, 3)).toMatchObject({ state: 'failed', next_attempt_at: null })
  expect(await hook.read()).toMatchObject({ health: 'failing', failed_count: 1 })
  expect(await hook.log('filter[state]=failed&filter[event]=node.up&filter[*]=PVE')).toHaveLength(1)
  expect([await hook.log('filter[state]=pending'), await other.log()]).toEqual([[], []])

  hook.receiver.answer(204)
  expect(await admin.ok('POST', `${hook.path}/redeliver-failed`)).toEqual({ count: 1 })
  expect((await afterAttempts(hook, 4)).state).toBe('succeeded')
  expect((await admin.send('POST', `${other.path}/deliveries/${id}/redeliver`)).status).toBe(404)
  await admin.ok('POST', `${hook.path}/deliveries/${id}/redeliver`)
  await afterAttempts(hook, 5)
  const sent = hook.receiver.requests.map(({ headers, body }) => headers['webhook-id'] + body)
  expect(new Set(sent).size).toBe(1)
  expect(await hook.read()).toMatchObject({ health: 'healthy', failing_since: null })

  await pruneWebhooks(db)
  expect(await hook.log()).toHaveLength(1)
  await db.query
    .updateTable('webhook_deliveries')
    .set({ due_at: fromNow(-31 * DAY) })
    .execute()
  await pruneWebhooks(db)
  expect(await hook.log()).toEqual([])
})

test('a 410, or days of failure, disables a webhook, whose events then wait', async ({
  panel,
  admin,
  addWebhook,
}) => {
  const { db } = panel.services
  const [gone, dead] = [await addWebhook(), await addWebhook()]
  gone.receiver.answer(410)
  dead.receiver.isDown = true
  await db.transaction(async () => {
    await happen(panel, 'first')
    await db.query
      .updateTable('webhooks')
      .set({ failing_since: fromNow(-3 * DAY) })
      .execute()
    await db.query
      .updateTable('webhook_deliveries')
      .set({ failures: 11 })
      .where('webhook_id', '=', dead.id)
      .execute()
  })
  const { id } = await afterAttempts(gone, 1)
  await afterAttempts(dead, 1)
  expect(await admin.get(`${WEBHOOKS}?sort=created_at`)).toMatchObject([
    { health: 'disabled', disabled_reason: expect.stringContaining('410') },
    { health: 'disabled', disabled_reason: expect.stringContaining('for days') },
  ])
  const mails = await db.query
    .selectFrom('outbox')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['email', 'letter'])
    .execute()
  expect(mails.map(({ email, letter }) => [email, letter.subject])).toContainEqual([
    ADMIN.email,
    `Disabled the webhook ${gone.receiver.origin}`,
  ])

  gone.receiver.answer(204)
  await happen(panel, 'second')
  await admin.conflict('POST', `${gone.path}/deliveries/${id}/redeliver`)
  await admin.ok('POST', `${gone.path}/test`)
  expect((await gone.event(2)).type).toBe('webhook.test')
  expect(await gone.log('filter[state]=pending&filter[event]=node.up')).toMatchObject([
    { attempts_count: 1, next_attempt_at: null },
    { attempts_count: 0, next_attempt_at: null },
  ])
  await admin.ok('POST', `${gone.path}/resume`)
  expect([await gone.event(3), await gone.event(4)].map(({ data }) => data.node.name)).toEqual([
    'first',
    'second',
  ])
})

test('a receiver that hangs or asks for quiet delays only its own events', async ({
  panel,
  addWebhook,
  hurry,
}) => {
  hurry({ webhookRequest: 120_000 })
  const [hanging, busy, well] = [await addWebhook(), await addWebhook(), await addWebhook()]
  hanging.receiver.hang()
  busy.receiver.answer(429, { 'retry-after': '3600' })
  for (const name of ['a', 'b', 'c']) await happen(panel, name)
  expect((await well.event(3)).data.node.name).toBe('c')
  await hanging.receiver.arrival(1)

  const { last_attempt } = await afterAttempts(busy, 1)
  for (const { next_attempt_at } of await busy.log()) {
    expect(Date.parse(next_attempt_at) - Date.parse(last_attempt.started_at)).toBeGreaterThan(
      3_599_000,
    )
  }
  expect([hanging, busy].map(({ receiver }) => receiver.requests.length)).toEqual([1, 1])

  hurry({ webhookRequest: 50 })
  const slow = await addWebhook()
  slow.receiver.hang()
  await happen(panel)
  await expect.poll(async () => (await slow.read()).last_attempt?.error).toContain('in time')
})

test('a receiver that puts every event off for days is disabled, and its events are kept', async ({
  panel,
  addWebhook,
}) => {
  const { db } = panel.services
  const [stalling, busy] = [await addWebhook(), await addWebhook()]
  for (const { receiver } of [stalling, busy]) receiver.answer(429, { 'retry-after': '86400' })
  await db.transaction(async () => {
    await happen(panel)
    const longAgo = fromNow(-4 * DAY)
    await db.query.updateTable('webhooks').set({ failing_since: longAgo }).execute()
    // The other has only failed a test back then.
    const waiting = db.query.updateTable('webhook_deliveries').set({ created_at: longAgo })
    await waiting.where('webhook_id', '=', stalling.id).execute()
  })
  for (const webhook of [stalling, busy]) {
    expect(await afterAttempts(webhook, 1)).toMatchObject({ state: 'pending' })
  }
  expect([await stalling.read(), await busy.read()]).toMatchObject([
    { health: 'disabled' },
    { health: 'failing' },
  ])
})

test('tests and redeliveries share one limit for each admin', async ({ admin, addWebhook }) => {
  const { path } = await addWebhook()
  const { client: eager } = await addUser(admin, { root_admin: true })
  const allowed = Array.from({ length: THROTTLES['webhook-send'].allowed }, () =>
    eager.ok('POST', `${path}/redeliver-failed`),
  )
  await Promise.all(allowed)
  for (const action of ['test', 'redeliver-failed', 'deliveries/1/redeliver']) {
    expect((await eager.send('POST', `${path}/${action}`)).status, action).toBe(429)
  }
  await admin.ok('POST', `${path}/test`)
})

test('an event goes with its transaction', async ({ panel, addWebhook }) => {
  const hook = await addWebhook()
  const failing = panel.services.db.transaction(async () => {
    await happen(panel)
    throw new Error('Refused')
  })
  await expect(failing).rejects.toThrow('Refused')
  expect(await hook.log()).toEqual([])
})

test.runIf(onPostgres)(
  'two processes send each event once, in order',
  async ({ storage, panel, admin, addWebhook, onTestFinished }) => {
    const second = await startTestPanel(storage, { env: { BERTH_WEBHOOK_SUBNETS: '127.0.0.1' } })
    onTestFinished(() => second.stop())
    const hook = await addWebhook()
    await admin.ok('POST', `${hook.path}/pause`)
    const names = Array.from({ length: 25 }, (_, at) => `pve-${at}`)
    for (const name of names) await happen(panel, name)
    expect(hook.receiver.requests).toEqual([])

    await admin.ok('POST', `${hook.path}/resume`)
    await expect.poll(async () => (await hook.read()).pending_count).toBe(0)
    expect(hook.receiver.requests.map(({ body }) => JSON.parse(body).data.node.name)).toEqual(names)
  },
)
