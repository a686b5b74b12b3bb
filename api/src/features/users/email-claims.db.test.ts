import { expect } from 'vitest'
import { THROTTLES } from '../../limits.ts'
import { addToken, addUser, Client, unique } from '../../testing/index.ts'
import { arrival, test } from '../mail/testing/index.ts'

const ACCOUNT = '/api/client/account'
const CONFIRM = `${ACCOUNT}/email/confirm`
const USERS = '/api/application/users'

/** A customer who has just entered another address, and what a billing system makes of it. */
async function claimant(admin, mailbox) {
  const [user, { client: billing }] = [await addUser(admin), await addToken(admin)]
  const email = `${unique('new')}@example.com`
  const enter = (address: string) =>
    user.client.ok('PUT', ACCOUNT, {
      name: 'A',
      email: address,
      current_password: user.credentials.password,
    })
  expect(await enter(email)).toMatchObject({ email, email_unconfirmed: true })
  return {
    ...user,
    email,
    enter,
    billing,
    found: async (filter = 'email', address = email) =>
      (await billing.get(`${USERS}?filter[${filter}]=${address}`)).map(({ id }) => id),
    async token(count = 1) {
      await expect.poll(() => mailbox.mailTo(email)).toHaveLength(count)
      return /\/account#(\S+)/.exec(mailbox.mailTo(email).at(-1).text)[1]
    },
  }
}

test('an order never lands in the account of a customer who only claims its e-mail', async ({
  admin,
  mailbox,
}) => {
  const { id, client, email, enter, billing, found, token } = await claimant(admin, mailbox)
  expect([await found(), await found('*')]).toEqual([[], []])
  expect((await billing.invalid('POST', USERS, { name: 'B', email })).email).toContain(
    `User ${id} has entered`,
  )
  expect(await admin.get(`/api/admin/users?filter[email]=${email}`)).toMatchObject([{ id }])

  const mailed = { token: await token() }
  // Neither saving it again, nor a click by the address's real owner, confirms it.
  await enter(email.toUpperCase())
  await billing.ok('PUT', `${USERS}/${id}`, { name: 'A', email })
  expect((await (await addUser(admin)).client.send('POST', CONFIRM, mailed)).status).toBe(410)
  expect(await found()).toEqual([])

  for (const _ of ['once', 'again']) await client.ok('POST', CONFIRM, mailed)
  expect(await found()).toEqual([id])
  expect(await billing.get(`${USERS}/${id}`)).toMatchObject({
    email_verified_at: expect.any(String),
  })
})

test("the owner of a claimed address is not led into the claimant's account", async ({
  panel,
  admin,
  mailbox,
}) => {
  const { id, email, token } = await claimant(admin, mailbox)
  const mailPath = `/api/admin/users/${id}/password-link/mail`
  await token()

  const visitor = new Client(panel.url)
  await visitor.get('/api/branding')
  await visitor.ok('POST', '/auth/forgot-password', { email })
  const { text } = await arrival(mailbox, email, 2)
  expect(text).toContain('never confirmed')
  expect(text).not.toContain('#')
  expect(await admin.conflict('POST', mailPath)).toContain(email)

  await admin.ok('POST', `/api/admin/users/${id}/confirm-email`, { email })
  await admin.ok('POST', mailPath)
  expect((await arrival(mailbox, email, 3)).text).toContain('#')
})

test('a link confirms only the address that it went to, and links have a limit', async ({
  admin,
  mailbox,
}) => {
  const { client, email, enter, token } = await claimant(admin, mailbox)
  const first = await token()
  await client.ok('POST', `${ACCOUNT}/email/link`)
  const second = await token(2)
  expect((await client.send('POST', CONFIRM, { token: first })).status).toBe(410)
  await enter(`other-${email}`)
  expect((await client.send('POST', CONFIRM, { token: second })).status).toBe(410)

  for (let sent = 3; sent < THROTTLES['email-links'].allowed; sent++) {
    await client.ok('POST', `${ACCOUNT}/email/link`)
  }
  expect((await client.send('POST', `${ACCOUNT}/email/link`)).status).toBe(429)
})

test('an admin can vouch for the address that they have seen, or set another', async ({
  admin,
  mailbox,
}) => {
  const { id, email, enter, found } = await claimant(admin, mailbox)
  const path = `/api/admin/users/${id}`
  expect(
    await admin.conflict('POST', `${path}/confirm-email`, { email: `old-${email}` }),
  ).toContain(email)
  await admin.ok('POST', `${path}/confirm-email`, { email })
  expect(await found()).toEqual([id])
  expect(await admin.get(path)).toMatchObject({ email_unconfirmed: false, email_verified_at: null })

  await enter(`claimed-${email}`)
  await admin.ok('PATCH', path, { email: `given-${email}` })
  expect(await found('email', `given-${email}`)).toEqual([id])
})
