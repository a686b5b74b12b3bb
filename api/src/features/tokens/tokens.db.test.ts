import { expect } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { ADMIN, addToken, addUser, Client, test } from '../../testing/index.ts'

const TOKENS = '/api/admin/tokens'
const USERS = '/api/admin/users'

async function refusal(client: Client, method = 'GET', path = USERS, body?: unknown) {
  const reply = await client.send(method, path, body)
  return `${reply.status} ${reply.body.code}`
}

test('a token is shown once, acts for its creator under its own name, and is revoked', async ({
  panel,
  admin,
}) => {
  const { client, plain_text_token, ...token } = await addToken(admin, { name: 'Billing' })
  expect(plain_text_token).toMatch(new RegExp(`^${token.id}\\|[A-Za-z0-9]{40}$`))
  expect(token).toMatchObject({
    creator: { email: ADMIN.email },
    read_only: false,
    last_used_at: null,
  })
  expect(await admin.get(`${TOKENS}?filter[*]=bill`)).toEqual([token])

  const customer = await addUser(client)
  const [entry] = await admin.get('/api/admin/activity?filter[*]=Billing')
  expect(entry).toMatchObject({ event: 'user.create', token: 'Billing', actor: { is_self: true } })
  expect(await customer.client.get('/api/client/activity?filter[event]=user.create')).toMatchObject(
    [{ token: null }],
  )

  const { query } = panel.services.db
  const stored = await Promise.all(
    ['api_tokens', 'activity'].map((table) => query.selectFrom(table).selectAll().execute()),
  )
  expect(JSON.stringify([stored, panel.logLines])).not.toContain(plain_text_token.slice(-40))

  await admin.ok('DELETE', `${TOKENS}/${token.id}`)
  expect(await refusal(client)).toBe('401 token_revoked')
  expect(await admin.get(`${TOKENS}?filter[*]=bill`)).toEqual([])
  expect(await refusal(admin, 'DELETE', `${TOKENS}/${token.id}`)).toBe('404 not_found')
})

test('use is noted once a minute, and a token ends when it expires', async ({ panel, admin }) => {
  const name = 'Clock'
  expect(await admin.invalid('POST', TOKENS, { name, expires_at: '2020-01-01T00:00:00Z' })).toEqual(
    { expires_at: 'Must be in the future.' },
  )
  const { client, id } = await addToken(admin, { name, expires_at: '2999-01-01T05:30:00+05:30' })
  const row = panel.services.db.query.updateTable('api_tokens').where('id', '=', id)
  async function afterUse() {
    await client.send('GET', USERS)
    const [token, ...others] = await admin.get(`${TOKENS}?filter[*]=${name}&sort=last_used_at`)
    expect(others).toEqual([])
    return token
  }

  const first = await afterUse()
  expect(first).toMatchObject({
    last_used_at: expect.any(String),
    expires_at: '2999-01-01T00:00:00.000Z',
    expired: false,
  })
  expect(await afterUse()).toEqual(first)
  await row.set({ last_used_at: fromNow(-61_000) }).execute()
  expect((await afterUse()).last_used_at > first.last_used_at).toBe(true)

  await row.set({ expires_at: fromNow(-1) }).execute()
  expect(await refusal(client)).toBe('401 token_expired')
  expect((await afterUse()).expired).toBe(true)
})

test('a token manages customers, but finds no way into an admin’s account', async ({ admin }) => {
  const { client } = await addToken(admin)
  const other = await addUser(admin, { root_admin: true })
  const customer = await addUser(client)
  const [theirs, customers] = [`${USERS}/${other.id}`, `${USERS}/${customer.id}`]
  const fields = { name: 'Taken', email: 'taken@example.com' }
  for (const [method, path, body] of [
    ['POST', USERS, { ...fields, root_admin: true }],
    ['PATCH', customers, { root_admin: '1' }],
    ['PUT', theirs, fields],
    ['PATCH', theirs, { password: 'chosen by a token' }],
    ['PATCH', theirs, { root_admin: false }],
    ['POST', `${theirs}/password-link`],
    ['DELETE', `${theirs}/two-factor`],
    ['DELETE', theirs],
  ]) {
    expect(await refusal(client, method, path, body), JSON.stringify([method, path])).toBe(
      '403 token_admin_account',
    )
  }
  await other.client.get(USERS)

  await client.ok('PUT', customers, { ...fields, password: 'chosen by a token', root_admin: false })
  await client.ok('POST', `${customers}/password-link`)
  await client.ok('DELETE', customers)
})

test('demoting or deleting an admin revokes their tokens for good, even one in the making', async ({
  panel,
  admin,
}) => {
  const [demoted, deleted] = [
    await addUser(admin, { root_admin: true }),
    await addUser(admin, { root_admin: true }),
  ]
  const tokens = [await addToken(demoted.client), await addToken(deleted.client)]

  await Promise.all([
    admin.ok('PATCH', `${USERS}/${demoted.id}`, { root_admin: false }),
    ...Array.from({ length: 5 }, () => demoted.client.send('POST', TOKENS, { name: 'Late' })),
  ])
  await admin.ok('PATCH', `${USERS}/${demoted.id}`, { root_admin: true })
  await admin.ok('DELETE', `${USERS}/${deleted.id}`)

  for (const { client } of tokens) expect(await refusal(client)).toBe('401 token_revoked')
  const live = panel.services.db.query
    .selectFrom('api_tokens')
    .select('name')
    .where('revoked_at', 'is', null)
  expect(await live.where('user_id', '=', demoted.id).execute()).toEqual([])
})

test('a bad header is refused with its cause, and wrong tokens are limited without stopping right ones', async ({
  panel,
  admin,
}) => {
  const { client, id, plain_text_token: token } = await addToken(admin)
  const sending = (authorization: string) => new Client(panel.url, { authorization })
  const wrong = sending(`Bearer ${id}|${'a'.repeat(40)}`)

  await sending(`bearer   ${token}`).get(USERS)
  for (const header of [token, `Bearer ${id}`, `Bearer ${token}a`, `Bearer 99999999999${token}`]) {
    expect(await refusal(sending(header)), header).toBe('401 token_malformed')
  }
  expect(await refusal(wrong)).toBe('401 token_unknown')
  expect(await refusal(sending('Basic cHJveHk='))).toBe('401 signed_out')
  const behindProxy = await admin.fetch(USERS, {
    headers: { authorization: 'Bearer the.proxy.own' },
  })
  expect(behindProxy.status).toBe(200)

  const more = await Promise.all(Array.from({ length: 16 }, () => wrong.send('GET', USERS)))
  const limited = more.filter(({ status }) => status === 429)
  expect(limited.map(({ headers }) => headers.has('retry-after'))).toEqual([true])
  await client.get(USERS)
})
