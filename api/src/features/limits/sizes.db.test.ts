import { once } from 'node:events'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { sql } from 'kysely'
import { describe, expect } from 'vitest'
import { LIMITS, THROTTLES } from '../../limits.ts'
import {
  addCustomerToken,
  addUser,
  type Client,
  signIn,
  test,
  unique,
} from '../../testing/index.ts'

/** Adds a location, with a field beside its own that Berth ignores. */
async function postWith(admin: Client, more: (room: number) => string) {
  const start = `{"short_code":"${unique('loc')}","more":`
  const body = `${start}${more(LIMITS.body - start.length - 1)}}`
  const headers = { 'content-type': 'application/json' }
  const response = await admin.fetch('/api/admin/locations', { method: 'POST', body, headers })
  return [response.status, (await response.json()).message]
}

describe('a request', () => {
  test.for([
    [
      'size',
      (past, room) => `"${'x'.repeat(room - 2 + past)}"`,
      [413, 'The body is larger than the limit of 1 MiB.'],
    ],
    [
      'nesting',
      (past) => '['.repeat(LIMITS.nesting - 1 + past) + ']'.repeat(LIMITS.nesting - 1 + past),
      [400, 'The body is nested deeper than the limit of 32 levels.'],
    ],
    [
      'count of values',
      (past) => JSON.stringify(Array(LIMITS.values - 3 + past).fill(0)),
      [400, 'The body holds more than the limit of 20,000 values.'],
    ],
  ])(
    'is taken at the largest %s, and refused just past it',
    async ([, more, refusal], { admin }) => {
      expect(await postWith(admin, (room) => more(0, room))).toEqual([200, undefined])
      expect(await postWith(admin, (room) => more(1, room))).toEqual(refusal)
    },
  )

  test('is refused when its URL and headers reach their limit', async ({ panel }) => {
    async function ask(bytes: number) {
      const socket = connect(Number(new URL(panel.url).port), '127.0.0.1')
      await once(socket, 'connect')
      const url = '/healthz?'.padEnd(bytes - 'hostxconnectionclose'.length, 'x')
      socket.write(`GET ${url} HTTP/1.1\r\nhost: x\r\nconnection: close\r\n\r\n`)
      return text(socket)
    }
    expect(await ask(LIMITS.head - 1)).toMatch(/^HTTP\/1.1 200/)
    expect(await ask(LIMITS.head)).toMatch(/^HTTP\/1.1 431 .*larger than the limit of 16 KiB/s)
  })

  test('is told of only so many of its errors, under short names', async ({ admin }) => {
    const errorsFor = (count: number) =>
      admin.invalid('POST', '/api/admin/address-pools', {
        name: 'Pool',
        node_ids: Array(count).fill('x'),
      })
    expect(Object.keys(await errorsFor(LIMITS.errors))).toHaveLength(LIMITS.errors)
    expect(await errorsFor(LIMITS.errors + 1)).toEqual(await errorsFor(LIMITS.errors))

    const body = { toString: 1, valueOf: 1, ['x'.repeat(100_000)]: 1 }
    const reply = await admin.send('PATCH', '/api/admin/servers/0a1b2c3d', body)
    expect(reply.status).toBe(422)
    expect(JSON.stringify(reply.body).length).toBeLessThan(1000)
  })
})

describe('what a customer piles up', () => {
  test('a sign-in past the most sessions ends the longest unused', async ({ panel, admin }) => {
    const { id, client, credentials } = await addUser(admin)
    await sql`
      insert into sessions (token_hash, user_id, ip, last_active_at)
      select gen_random_uuid(), ${id}, '192.0.2.' || n, now() - n * interval '1 minute'
      from generate_series(1, ${LIMITS.sessions - 2}::int) n`.execute(panel.services.db.query)
    const oldest = async () => (await client.get('/api/client/account/sessions')).at(-1).ip
    const stored = () =>
      panel.services.db.query
        .selectFrom('sessions')
        .select('ip')
        .where('user_id', '=', id)
        .execute()

    await signIn(panel.url, credentials)
    expect(await oldest()).toBe(`192.0.2.${LIMITS.sessions - 2}`)
    await signIn(panel.url, credentials)
    expect(await oldest()).toBe(`192.0.2.${LIMITS.sessions - 3}`)
    expect(await stored()).toHaveLength(LIMITS.sessions)
  })

  test('only the latest revoked tokens are remembered as such', async ({ panel, admin }) => {
    const user = await addUser(admin)
    const [first, kept] = [await addCustomerToken(user), await addCustomerToken(user)]
    const revoke = ({ id }) => user.client.ok('DELETE', `/api/client/account/tokens/${id}`)
    const answerTo = async ({ client }) =>
      (await client.send('GET', '/api/client/servers')).body.code
    await revoke(first)
    await sql`
      insert into api_tokens (user_id, name, secret_hash, scope, read_only, revoked_at)
      select ${user.id}, 'Old', gen_random_uuid(), 'own_servers', false, now()
      from generate_series(2, ${LIMITS['revoked-tokens']}::int)`.execute(panel.services.db.query)

    const last = await addCustomerToken(user)
    expect(await answerTo(first)).toBe('token_revoked')
    await revoke(last)
    await addCustomerToken(user)
    expect([await answerTo(first), await answerTo(kept)]).toEqual(['token_unknown', undefined])
  })

  test('failed snapshots and Idempotency-Keys are refused past their most', async ({
    panel,
    site,
  }) => {
    const { db } = panel.services
    const { uuid } = await site.install({ limits: { snapshots: 5 } })
    const { client } = site.owner
    const path = `/api/client/servers/${uuid}/snapshots`
    async function take(key?: string) {
      const headers = { 'content-type': 'application/json', ...(key && { 'idempotency-key': key }) }
      const response = await client.fetch(path, { method: 'POST', headers, body: '{"name":"a"}' })
      return (await response.json()).message ?? 'taken'
    }
    const fail = (count: number) =>
      sql`
        insert into snapshots (server_id, name, state)
        select (select id from servers where uuid = ${uuid}), 'Old', 'failed'
        from generate_series(1, ${count}::int)`.execute(db.query)
    await fail(LIMITS['failed-snapshots'] - 1)
    await sql`
      insert into idempotency_keys
        (user_id, key_hash, sealed_fingerprint, attempt, held_until, expires_at)
      select ${site.owner.id}, n, '', gen_random_uuid(), now(), now() + interval '1 day'
      from generate_series(2, ${LIMITS['idempotency-keys']}::int) n`.execute(db.query)

    expect(await take('last')).toBe('taken')
    expect(await take('one more')).toContain('can use 10,000 Idempotency-Keys in 7 days')
    expect(await take('last')).toBe('taken')
    await fail(1)
    expect(await take()).toContain('too many failed snapshots')
  })
})

test.for([
  { name: 'current-password', step: '', guess: { current_password: 'wrong' } },
  { name: 'two-factor-setup', step: '/confirm', guess: { code: '000000x' } },
])('a signed-in user has only so many guesses: $name', async ({ name, step, guess }, { admin }) => {
  const { client, credentials } = await addUser(admin)
  const path = '/api/client/account/two-factor'
  await client.ok('POST', path, { current_password: credentials.password })
  for (let count = 0; count < THROTTLES[name].allowed; count++) {
    await client.invalid('POST', path + step, guess)
  }
  expect((await client.send('POST', path + step, guess)).status).toBe(429)
})
