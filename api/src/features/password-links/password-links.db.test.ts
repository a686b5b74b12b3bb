import { TOTP } from 'otpauth'
import { expect } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { HOUR } from '../../durations.ts'
import { addUser, Client, signIn, unique } from '../../testing/index.ts'
import { arrival, test } from '../mail/testing/index.ts'
import { linkIn } from '../mail/testing/mailbox.ts'

const USERS = '/api/admin/users'
const FORGOT = '/auth/forgot-password'
const password = ' a new pässword '

async function visitor(origin: string, ip = '192.0.2.1') {
  const client = new Client(origin, { 'x-forwarded-for': ip, 'x-forwarded-host': 'evil.example' })
  await client.get('/api/mail')
  return client
}

const tokenOf = (link: string) => new URL(link).hash.slice(1)

test('an invited user chooses a password once, which verifies the address', async ({
  panel,
  admin,
  mailbox,
}) => {
  const email = `${unique('invited')}@example.com`
  const user = await admin.ok('POST', USERS, { name: 'Invited', email, invite: true })
  expect(user).toMatchObject({ has_password: false, email_verified_at: null })
  const mail = await arrival(mailbox, email)
  expect(mail.subject).toBe('Your Berth account is ready')
  const token = tokenOf(linkIn(mail))

  const browser = await visitor(panel.url)
  expect((await browser.trySignIn({ email, password })).status).toBe(422)
  await browser.fetch(`/auth/set-password#${token}`)
  const whose = await browser.ok('POST', '/auth/password-link', { token })
  expect(whose).toEqual({ email, has_password: false })
  await browser.invalid('POST', '/auth/set-password', { token, password: 'short' })

  const twice = [1, 2].map(() => browser.send('POST', '/auth/set-password', { token, password }))
  expect(new Set((await Promise.all(twice)).map(({ status }) => status))).toEqual(
    new Set([204, 410]),
  )
  expect((await browser.send('GET', '/api/client/account')).status).toBe(401)
  await signIn(panel.url, { email, password })
  expect(await admin.get(`${USERS}/${user.id}`)).toMatchObject({
    has_password: true,
    email_verified_at: expect.any(String),
  })
  expect(panel.logLines.join('')).not.toContain(token)
})

test('a copied link ends the other sessions, and verifies nothing', async ({ panel, admin }) => {
  const user = await addUser(admin)
  const elsewhere = await signIn(panel.url, user.credentials)
  const link = await admin.ok('POST', `${USERS}/${user.id}/password-link`)

  await user.client.ok('POST', '/auth/set-password', { token: tokenOf(link.url), password })
  expect((await elsewhere.send('GET', '/api/client/account')).status).toBe(401)
  expect((await user.client.send('GET', '/api/client/account')).status).toBe(200)
  expect((await elsewhere.trySignIn(user.credentials)).status).toBe(422)
  expect((await admin.get(`${USERS}/${user.id}`)).email_verified_at).toBeNull()
})

test('a link does not get past the second factor', async ({ panel, admin }) => {
  const { id, email, client, credentials } = await addUser(admin)
  const path = '/api/client/account/two-factor'
  const { secret } = await client.ok('POST', path, { current_password: credentials.password })
  await client.ok('POST', `${path}/confirm`, { code: new TOTP({ secret }).generate() })

  const browser = await visitor(panel.url)
  const link = await admin.ok('POST', `${USERS}/${id}/password-link`)
  await browser.ok('POST', '/auth/set-password', { token: tokenOf(link.url), password })
  expect((await browser.trySignIn({ email, password })).body).toEqual({ two_factor: true })
  expect((await browser.send('GET', '/api/client/account')).status).toBe(401)
})

test('a link is void after a newer one, a new e-mail or password, or its time', async ({
  panel,
  admin,
}) => {
  const { id, name, email } = await admin.ok('POST', USERS, {
    name: 'Invited',
    email: `${unique('invited')}@example.com`,
  })
  const make = () => admin.ok('POST', `${USERS}/${id}/password-link`)
  const change = (fields = {}) => admin.ok('PUT', `${USERS}/${id}`, { name, email, ...fields })
  const works = async ({ url }: { url: string }) =>
    (await admin.send('POST', '/auth/password-link', { token: tokenOf(url) })).status === 200
  const hoursOf = (link) => Math.round((Date.parse(link.expires_at) - Date.now()) / HOUR)

  const [first, second] = [await make(), await make()]
  expect(hoursOf(second)).toBe(7 * 24)
  await change({ name: 'Renamed', email: email.toUpperCase() })
  expect([await works(first), await works(second)]).toEqual([false, true])
  await change({ email: `other-${email}` })
  await change()
  expect(await works(second)).toBe(false)

  const third = await make()
  await change({ password })
  expect(await works(third)).toBe(false)

  const fourth = await make()
  expect(hoursOf(fourth)).toBe(1)
  const links = panel.services.db.query.updateTable('password_links').where('user_id', '=', id)
  await links.set({ expires_at: fromNow(0) }).execute()
  expect(await works(fourth)).toBe(false)
})

test('a link that waits in the outbox does not follow the user to a new address', async ({
  panel,
  admin,
  mailbox,
}) => {
  const { id, name, email } = await addUser(admin)
  mailbox.refusals.set(email, 451)
  await admin.ok('POST', `${USERS}/${id}/password-link/mail`)
  const waiting = panel.services.db.query
    .selectFrom('outbox')
    .select('id')
    .where('user_id', '=', id)
  expect(await waiting.execute()).toHaveLength(1)
  await admin.ok('PUT', `${USERS}/${id}`, { name, email: `new-${email}` })
  expect(await waiting.execute()).toEqual([])
})

test('asking for a link tells nobody whether an address has an account, and is limited', async ({
  panel,
  admin,
  mailbox,
}) => {
  const user = await addUser(admin)
  async function answers(email: string) {
    const replies = []
    for (const ip of ['192.0.2.2', '192.0.2.3', '192.0.2.4', '192.0.2.5']) {
      const { status, body } = await (await visitor(panel.url, ip)).send('POST', FORGOT, { email })
      replies.push(body.message ?? status)
    }
    return replies
  }
  const expected = [204, 204, 204, 'Too many attempts. Try again in 15 minutes.']
  expect(await answers(` ${user.email.toUpperCase()} `)).toEqual(expected)
  expect(await answers('nobody@example.com')).toEqual(expected)

  const outbox = panel.services.db.query.selectFrom('outbox').select('id')
  await expect.poll(() => outbox.execute()).toEqual([])
  const link = linkIn(mailbox.mailTo(user.email).at(-1))
  expect(link).toMatch(/^https:\/\/panel\.example\.com\/auth\/set-password#/)
  await admin.ok('POST', '/auth/password-link', { token: tokenOf(link) })
  expect(mailbox.attempts).not.toContain('nobody@example.com')
  await signIn(panel.url, user.credentials)

  const busy = await visitor(panel.url, '192.0.2.6')
  for (let n = 0; n < 20; n++) await busy.ok('POST', FORGOT, { email: `${n}@example.com` })
  expect((await busy.send('POST', FORGOT, { email: 'last@example.com' })).status).toBe(429)
})
