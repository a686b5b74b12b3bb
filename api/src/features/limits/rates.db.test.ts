import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { beforeEach, expect, onTestFinished, vi } from 'vitest'
import { THROTTLES } from '../../limits.ts'
import {
  addCustomerToken,
  addToken,
  addUser,
  Client,
  onPostgres,
  signIn,
  startTestPanel,
  test as base,
} from '../../testing/index.ts'
import { socketPathOf } from '../consoles/sockets.ts'
import { view } from '../consoles/testing/viewer.ts'
import { BATCHES } from './request-rates.ts'

const RATES = { visitor: 40, user: 60, token: 20, admin: 80, action: 10, password: 8 }
const env = {
  BERTH_TRUSTED_PROXIES: '127.0.0.1',
  BERTH_RATE_LIMITS: Object.entries(RATES)
    .map((entry) => entry.join('='))
    .join(),
}
const start = (storage) => startTestPanel(storage, { env, role: 'api' })

const test = base.extend({
  panel: [
    async ({ storage }, provide) => {
      const panel = await start(storage)
      await provide(panel)
      await panel.stop()
    },
    { scope: 'file' },
  ],
})

/** Stops the clock 15 s into a minute in which nothing has been counted. */
function nextMinute() {
  vi.setSystemTime(Math.ceil(Date.now() / 60_000) * 60_000 + 15_000)
}

let clock = Date.now()
beforeEach(() => {
  vi.setSystemTime((clock += 600_000))
  nextMinute()
  return () => vi.useRealTimers()
})

/** Sends them all at once. Gives how many were not refused with 429. */
async function admitted(count: number, send: (index: number) => Promise<{ status: number }>) {
  const replies = await Promise.all(Array.from({ length: count }, (_, index) => send(index)))
  return replies.filter(({ status }) => status !== 429).length
}

const list = (client: Client) => () => client.send('GET', '/api/client/servers')
const from = (origin: string, address: string) => new Client(origin, { 'x-forwarded-for': address })

test("a user's rate ends with the minute, and spares their tokens and other users", async ({
  admin,
}) => {
  const [user, other] = [await addUser(admin), await addUser(admin)]
  const [script, second] = [await addCustomerToken(user), await addCustomerToken(user)]
  nextMinute()
  expect(await admitted(RATES.user + 1, list(user.client))).toBe(RATES.user)
  const german = { headers: { 'x-berth-language': 'de_DE' } }
  const refused = await user.client.fetch('/api/client/account', german)
  expect([refused.status, refused.headers.get('retry-after'), await refused.json()]).toEqual([
    429,
    '45',
    { code: 'throttled', message: 'Zu viele Anfragen. Versuchen Sie es in 45 Sekunden erneut.' },
  ])

  expect(await admitted(RATES.token + 1, list(script.client))).toBe(RATES.token)
  expect(await admitted(1, list(second.client))).toBe(1)
  expect(await admitted(1, list(other.client))).toBe(1)
  nextMinute()
  expect(await admitted(1, list(user.client))).toBe(1)
})

test("opening a console's socket counts against its user's rate", async ({ admin }) => {
  const { client } = await addUser(admin)
  const open = () => view(client, { path: socketPathOf(randomUUID()), ticket: 'guessed' }).ending
  nextMinute()
  expect(await admitted(RATES.user - 1, list(client))).toBe(RATES.user - 1)
  expect([await open(), await open()]).toEqual(['bad_ticket', 'too_many'])
  expect(await admitted(1, list(client))).toBe(0)
})

test("an admin's session and each of their tokens have the admins' rate", async ({ admin }) => {
  const script = await addToken(admin)
  nextMinute()
  const users = () => script.client.send('GET', '/api/application/users')
  expect(await admitted(RATES.admin + 1, users)).toBe(RATES.admin)
  const change = () => admin.send('POST', '/api/admin/locations', {})
  expect(await admitted(RATES.admin + 1, change)).toBe(RATES.admin)
})

test("a customer's actions share one rate, past which they can still read and revoke", async ({
  admin,
}) => {
  const user = await addUser(admin)
  const script = await addCustomerToken(user)
  nextMinute()
  const server = '/api/client/servers/0a1b2c3d'
  const act = (index: number) =>
    index % 2
      ? script.client.send('PATCH', `${server}/state`, { state: 'start' })
      : user.client.send('GET', `${server}/settings/hardware/boot-order`)
  expect(await admitted(RATES.action + 1, act)).toBe(RATES.action)
  await user.client.get('/api/client/servers')
  await user.client.ok('DELETE', `/api/client/account/tokens/${script.id}`)
})

test("a session that uses its user's rate up can still be ended from another", async ({
  panel,
  admin,
}) => {
  const { client, credentials } = await addUser(admin)
  const thief = await signIn(panel.url, credentials)
  nextMinute()
  expect(await admitted(RATES.user + 1, list(thief))).toBe(RATES.user)
  await client.ok('POST', '/api/client/account/sessions/revoke-others')
  expect((await list(thief)()).status).toBe(401)
  await client.ok('POST', '/auth/logout')
})

test('visitors count by address, an IPv6 /64 as one, with what is refused too', async ({
  panel,
}) => {
  const paths = ['/api/branding', '/api/admin/users', '/api/client/servers']
  const ask = (index: number) =>
    from(panel.url, `2001:db8:1:1::${index + 1}`).send('GET', paths[index % 3])
  expect(await admitted(RATES.visitor + 1, ask)).toBe(RATES.visitor)
  const status = async (address, path) => (await from(panel.url, address).send('GET', path)).status
  expect(await status('2001:db8:1:1::ffff', '/healthz')).toBe(200)
  expect(await status('2001:db8:1:2::1', '/api/branding')).toBe(200)
})

test('right passwords have a rate too', async ({ panel, admin }) => {
  const { credentials } = await addUser(admin)
  const attempt = () => from(panel.url, '192.0.2.7').trySignIn(credentials)
  expect(await admitted(RATES.password + 1, attempt)).toBe(RATES.password)
})

test('guesses from one /64 count together', async ({ panel, admin }) => {
  const { credentials } = await addUser(admin)
  const guess = (index: number) =>
    from(panel.url, `2001:db8:2::${index + 1}`).trySignIn({ ...credentials, password: 'wrong' })
  expect(await admitted(THROTTLES.login.allowed + 1, guess)).toBe(THROTTLES.login.allowed)

  for (const [name, path] of [
    ['wrong-token', '/api/application/users'],
    ['sign-on', '/authenticate?token=void'],
  ]) {
    const { allowed } = THROTTLES[name]
    const offer = (index: number) =>
      new Client(panel.url, {
        authorization: 'Bearer wrong',
        'x-forwarded-for': `2001:db8:3::${index + 1}`,
      }).send('GET', path)
    expect(await admitted(allowed + 1, offer), name).toBe(allowed)

    // Further ones cost no write.
    expect(await admitted(3, offer), name).toBe(0)
    const counts = panel.services.db.query.selectFrom('rate_limits').select('points')
    expect(await counts.where('key', 'like', `${name}:%`).execute()).toEqual([
      { points: allowed + 1 },
    ])
  }
})

test('one /64 has only so many guesses, at whichever accounts', async ({ panel }) => {
  const guess = (index: number) =>
    from(panel.url, `2001:db8:4::${index + 1}`).trySignIn({
      email: `${index}@example.com`,
      password: 'wrong',
    })
  await guess(0)
  // In place of that many hashes.
  await panel.services.db.query
    .updateTable('rate_limits')
    .set({ points: THROTTLES['login-source'].allowed - 1 })
    .where('key', 'like', 'login-source:%')
    .execute()
  expect([(await guess(1)).status, (await guess(2)).status]).toEqual([422, 429])
})

test.skipIf(!onPostgres)(
  'processes share a rate, to within a batch each, and write only once a batch',
  async ({ panel, storage, admin }) => {
    const other = await start(storage)
    onTestFinished(() => other.stop())
    const { client } = await addUser(admin)
    const elsewhere = new Client(other.url)
    for (const [name, value] of client.cookies) elsewhere.cookies.set(name, value)
    const batch = RATES.user / BATCHES
    const { db } = panel.services
    const written = async () => {
      const rows = db.query.selectFrom('rate_limits').select('points')
      return rows.where(sql<boolean>`key like 'rate:user:%' and expire > ${Date.now()}`).execute()
    }

    nextMinute()
    await admitted(batch, list(client))
    expect(await written()).toEqual([])
    await admitted(batch, list(client))
    expect(await written()).toEqual([{ points: batch }])

    nextMinute()
    const both = await admitted(2 * RATES.user, (index) => list(index % 2 ? client : elsewhere)())
    expect(both).toBeGreaterThanOrEqual(RATES.user)
    expect(both).toBeLessThanOrEqual(RATES.user + 2 * batch)
  },
)
