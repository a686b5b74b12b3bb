import { randomBytes } from 'node:crypto'
import { PassThrough } from 'node:stream'
import { SAMPLE_KEYS } from '@berth/contracts/testing'
import { expect } from 'vitest'
import { HOUR } from '../../durations.ts'
import { addUser, Client, signIn, test } from '../../testing/index.ts'

const ACCOUNT = '/api/client/account'
const KEYS = `${ACCOUNT}/ssh-keys`
const SESSIONS = `${ACCOUNT}/sessions`

function anyKey() {
  const head = Buffer.from('\0\0\0\x0Bssh-ed25519\0\0\0\x20')
  return `ssh-ed25519 ${Buffer.concat([head, randomBytes(32)]).toString('base64')}`
}

test("SSH keys of every type read back unchanged, with OpenSSH's fingerprints", async ({
  panel,
  admin,
}) => {
  const { client } = await addUser(admin)
  const lines = SAMPLE_KEYS.map(({ key }) => `${key} token:42  ops@example.com`)
  await client.ok('POST', KEYS, { name: ' Laptop ', public_key: lines[0] })
  expect(await client.ok('POST', KEYS, { public_key: lines.join('\r\n') })).toHaveLength(6)
  const saved = await client.get(KEYS)
  expect(saved).toMatchObject(
    SAMPLE_KEYS.map(({ key, fingerprint }, index) => ({
      name: index === 0 ? 'Laptop' : 'token:42  ops@example.com',
      type: key.split(' ')[0],
      fingerprint,
      public_key: lines[index],
    })),
  )

  const refusal = async (public_key: string) =>
    (await client.invalid('POST', KEYS, { public_key })).public_key
  expect(await refusal(SAMPLE_KEYS[0].key)).toContain('already on your account, as “Laptop”')
  expect(await refusal('\r\n# nothing\r\n')).toBe('This field is required.')
  expect(await refusal('-----BEGIN RSA PRIVATE KEY-----\nthesecretpart')).toContain('private key')
  expect(panel.logLines.join()).not.toContain('thesecretpart')

  expect(await admin.get(KEYS)).toEqual([])
  expect((await admin.send('DELETE', `${KEYS}/${saved[0].id}`)).status).toBe(404)
  await client.ok('DELETE', `${KEYS}/${saved[0].id}`)
  expect(await client.get(KEYS)).toEqual(saved.slice(1))
})

test('an account holds 50 keys, however they race', async ({ admin }) => {
  const { client } = await addUser(admin)
  await client.ok('POST', KEYS, { public_key: Array.from({ length: 49 }, anyKey).join('\n') })
  const replies = await Promise.all(
    [1, 2, 3].map(() => client.send('POST', KEYS, { public_key: anyKey() })),
  )
  expect(replies.filter(({ status }) => status === 200)).toHaveLength(1)
  expect(replies.find(({ status }) => status === 422)?.body.message).toContain('at most 50 keys')
  expect(await client.get(KEYS)).toHaveLength(50)
})

test('sessions are listed by browser, and end only at their own user’s word', async ({
  panel,
  admin,
}) => {
  const { client, credentials } = await addUser(admin)
  const firefox = new Client(panel.url, {
    'user-agent':
      'Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15; rv:140.0) Gecko/20100101 Firefox/140.0',
  })
  const script = new Client(panel.url, { 'user-agent': 'curl/8.5.0' })
  for (const other of [firefox, script]) await other.trySignIn(credentials)
  const stream = await firefox.listen()

  const sessions = await client.get(SESSIONS)
  expect(sessions).toMatchObject([
    { current: true, ip: '127.0.0.1' },
    { current: false, browser: 'curl', system: null },
    { current: false, browser: 'Firefox', system: 'macOS' },
  ])
  expect((await admin.send('DELETE', `${SESSIONS}/${sessions[2].id}`)).status).toBe(404)
  expect(await client.get(SESSIONS)).toHaveLength(3)

  await client.ok('DELETE', `${SESSIONS}/${sessions[2].id}`)
  await expect.poll(() => stream.ended).toBe(true)
  await signIn(panel.url, credentials)
  expect(await client.ok('POST', `${SESSIONS}/revoke-others`)).toEqual({ revoked: 2 })
  for (const other of [firefox, script]) expect((await other.send('GET', ACCOUNT)).status).toBe(401)
  expect(await client.get(SESSIONS)).toMatchObject([{ current: true }])
})

test('a request that is already under way cannot undo a new e-mail', async ({ panel, admin }) => {
  const { id, name, email, client } = await addUser(admin)
  const { query } = panel.services.db

  /** Gives the function that sends the rest of a request whose session has been accepted. */
  async function beginSaving() {
    const earlier = new Date(Date.now() - HOUR)
    await query
      .updateTable('sessions')
      .set({ last_active_at: earlier })
      .where('user_id', '=', id)
      .execute()
    const body = new PassThrough()
    body.write(' ')
    const headers = { 'content-type': 'application/json' }
    const reply = client.fetch(ACCOUNT, { method: 'PUT', headers, body, duplex: 'half' })
    const session = query.selectFrom('sessions').select('last_active_at').where('user_id', '=', id)
    await expect.poll(() => session.execute()).not.toEqual([{ last_active_at: earlier }])
    return async (fields: object) => {
      body.end(JSON.stringify(fields))
      return (await reply).status
    }
  }

  const user = `/api/admin/users/${id}`
  const rename = await beginSaving()
  await admin.ok('PUT', user, { name, email: `second-${email}` })
  expect(await rename({ name: 'Renamed', email })).toBe(200)
  expect(await admin.get(user)).toMatchObject({ name: 'Renamed', email: `second-${email}` })

  const lockedOut = await beginSaving()
  await admin.ok('PUT', user, { name, email, password: 'a new password' })
  expect(await lockedOut({ name: 'Too late', email: `second-${email}` })).toBe(401)
  expect(await admin.get(user)).toMatchObject({ name, email })
})

test('a language must be a shipped one, and a new e-mail is unverified', async ({
  panel,
  admin,
}) => {
  const { id, client, credentials } = await addUser(admin)
  await client.ok('PUT', `${ACCOUNT}/language`, { locale: 'en-us' })
  expect((await client.invalid('PUT', `${ACCOUNT}/language`, { locale: 'xx' })).locale).toContain(
    'en_US',
  )
  expect((await client.get(ACCOUNT)).locale).toBe('en_US')

  await panel.services.db.query
    .updateTable('users')
    .set({ email_verified_at: new Date() })
    .execute()
  async function verifiedAs(email: string) {
    await client.ok('PUT', ACCOUNT, { name: 'A', email, current_password: credentials.password })
    return (await admin.get(`/api/admin/users/${id}`)).email_verified_at !== null
  }
  expect(await verifiedAs(credentials.email.toUpperCase())).toBe(true)
  expect(await verifiedAs(`new-${credentials.email}`)).toBe(false)
  // Without a mail server too, where only an admin can confirm it.
  expect(await client.get(ACCOUNT)).toMatchObject({ email_unconfirmed: true })
  expect(await client.conflict('POST', `${ACCOUNT}/email/link`)).toContain('send mail')
})
