import { sql } from 'kysely'
import { describe, expect } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { MINUTE } from '../../durations.ts'
import { codeAt } from '../../testing/authenticator.ts'
import { addToken, addUser, Client, signIn, test, type TestPanel } from '../../testing/index.ts'

const ACCOUNT = '/api/client/account'
const SWITCH = `${ACCOUNT}/switch`
const issuePath = ({ id }) => `/api/application/users/${id}/generate-sso-token`
const whoIs = async (browser: Client) => (await browser.send('GET', ACCOUNT)).body.data?.email

/** A billing system with a token of its own. */
async function addBilling(admin: Client) {
  const { id, client } = await addToken(admin, { name: 'Billing' })
  const linkFor = async (user, body = {}) => (await client.ok('POST', issuePath(user), body)).token
  return { id, client, linkFor }
}

/** Where the browser is sent, or the code of the refusal. */
async function open(browser: Client, token: string) {
  const reply = await browser.fetch(`/authenticate?token=${token}`, { redirect: 'manual' })
  if (reply.status === 302) return reply.headers.get('location')
  return `${reply.status} ${(await reply.json()).code}`
}

async function age({ services }: TestPanel, seconds: number) {
  const earlier = sql<Date>`expires_at - make_interval(secs => ${seconds})`
  await services.db.query.updateTable('sign_on_links').set({ expires_at: earlier }).execute()
}

async function turnOnTwoFactor({ client, credentials }) {
  const path = `${ACCOUNT}/two-factor`
  const { secret } = await client.ok('POST', path, { current_password: credentials.password })
  return (await client.ok('POST', `${path}/confirm`, { code: codeAt(secret) })).recovery_codes
}

describe('a sign-in link', () => {
  test('signs in once, and is kept by no log, table or cache', async ({ panel, admin }) => {
    const [billing, user] = [await addBilling(admin), await addUser(admin)]
    const { user_id, token } = await billing.client.ok('POST', `${issuePath(user)}/`, [])
    expect([user_id, encodeURIComponent(token)]).toEqual([user.id, token])

    const browser = new Client(panel.url)
    const address = `/authenticate?token=${token}`
    expect((await browser.fetch(address, { method: 'HEAD' })).status).toBe(204)
    expect(await whoIs(browser)).toBeUndefined()
    const reply = await browser.fetch(address, { redirect: 'manual' })
    expect(Object.fromEntries(reply.headers)).toMatchObject({
      location: '/',
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
    })
    expect(await whoIs(browser)).toBe(user.email)
    expect(await open(new Client(panel.url), token)).toBe('401 sign_on_used')

    const entries = await browser.get('/api/client/activity?per_page=3')
    expect(entries.map(({ summary }) => summary)).toEqual([
      'Sign-in with a void link',
      'Signed in with a sign-in link',
      `Made a sign-in link for ${user.email}`,
    ])
    const rows = await panel.services.db.query.selectFrom('sign_on_links').selectAll().execute()
    expect(JSON.stringify([rows, entries, panel.logLines])).not.toContain(token)
  })

  test('admits one of several browsers at once', async ({ panel, admin }) => {
    const token = await (await addBilling(admin)).linkFor(await addUser(admin))
    const visits = Array.from({ length: 6 }, () => open(new Client(panel.url), token))
    expect((await Promise.all(visits)).filter((outcome) => outcome === '/')).toHaveLength(1)
  })

  test('ends after two minutes, or with the token that made it', async ({ panel, admin }) => {
    const [billing, user] = [await addBilling(admin), await addUser(admin)]
    const [timely, late] = [await billing.linkFor(user), await billing.linkFor(user)]
    await age(panel, 90)
    expect(await open(new Client(panel.url), timely)).toBe('/')
    await age(panel, 30)
    expect(await open(new Client(panel.url), late)).toBe('401 sign_on_expired')

    const orphan = await billing.linkFor(user)
    await admin.ok('DELETE', `/api/admin/tokens/${billing.id}`)
    expect(await open(new Client(panel.url), orphan)).toBe('401 sign_on_withdrawn')
    const reader = await addToken(admin, { read_only: true })
    expect((await reader.client.send('POST', issuePath(user))).body.code).toBe('token_read_only')
  })

  test("never opens an admin's account, even one that was a customer's", async ({
    panel,
    admin,
  }) => {
    const [billing, user] = [await addBilling(admin), await addUser(admin)]
    const [early, waiting] = [new Client(panel.url), new Client(panel.url)]
    const [code] = await turnOnTwoFactor(user)
    await open(early, await billing.linkFor(user))
    await early.ok('POST', '/auth/two-factor', { code })
    await open(waiting, await billing.linkFor(user))
    const unspent = await billing.linkFor(user)

    // As an import promotes, which passes no route.
    const row = panel.services.db.query.updateTable('users').where('id', '=', user.id)
    await row.set({ root_admin: true }).execute()
    expect([await whoIs(early), await whoIs(user.client)]).toEqual([undefined, user.email])
    expect(await user.client.get(`${ACCOUNT}/sessions`)).toHaveLength(1)
    expect(await waiting.conflict('POST', '/auth/two-factor', { code })).toMatch(/expired/)
    expect(await open(new Client(panel.url), unspent)).toBe('401 sign_on_withdrawn')
    const refused = await billing.client.send('POST', issuePath(user))
    expect([refused.status, refused.body.code]).toEqual([403, 'token_admin_account'])
  })

  test("leads to one of the user's servers, after their second factor", async ({
    panel,
    admin,
    site,
  }) => {
    const [billing, server] = [await addBilling(admin), await site.install()]
    const link = () => billing.linkFor(site.owner, { server: server.uuid })
    expect(await open(new Client(panel.url), await link())).toBe(`/servers/${server.id}`)
    for (const other of [server.id, '//example.com']) {
      const path = issuePath(await addUser(admin))
      expect(await billing.client.invalid('POST', path, { server: other })).toHaveProperty('server')
    }

    const [code] = await turnOnTwoFactor(site.owner)
    const browser = new Client(panel.url)
    expect(await open(browser, await link())).toBe(
      `/auth/login?step=two-factor&next=%2Fservers%2F${server.id}`,
    )
    expect(await whoIs(browser)).toBeUndefined()
    await browser.ok('POST', '/auth/two-factor', { code })
    expect(await whoIs(browser)).toBe(site.owner.email)
  })

  test('leaves a signed-in browser its user, until that one chooses to switch', async ({
    panel,
    admin,
  }) => {
    const billing = await addBilling(admin)
    const [present, other] = [await addUser(admin), await addUser(admin)]
    const browser = present.client
    expect(await open(browser, await billing.linkFor(present))).toBe('/')
    expect(await browser.get(`${ACCOUNT}/sessions`)).toHaveLength(1)

    const token = await billing.linkFor(other)
    expect(await open(browser, token)).toBe('/auth/switch-account')
    expect(await whoIs(browser)).toBe(present.email)
    expect(await open(new Client(panel.url), token)).toBe('401 sign_on_used')
    expect(await browser.get(SWITCH)).toEqual({ name: other.name, email: other.email })
    await browser.ok('DELETE', SWITCH)
    expect((await browser.send('POST', SWITCH)).status).toBe(404)

    await open(browser, await billing.linkFor(other))
    await age(panel, 600)
    expect((await browser.send('POST', SWITCH)).status).toBe(404)
    await open(browser, await billing.linkFor(other))
    expect(await browser.ok('POST', SWITCH)).toEqual({ location: '/' })
    expect(await whoIs(browser)).toBe(other.email)
  })

  test('lets its user set a password without the old one, for a while', async ({
    panel,
    admin,
  }) => {
    const [billing, user] = [await addBilling(admin), await addUser(admin)]
    const [path, password] = [`${ACCOUNT}/password`, 'one that I know']
    const isRefused = async () =>
      expect(await user.client.invalid('PUT', path, { password })).toHaveProperty(
        'current_password',
      )
    await isRefused()

    await open(user.client, await billing.linkFor(user))
    expect(await user.client.get(path)).toEqual({ needs_current: false })
    await user.client.ok('PUT', path, { password })
    await signIn(panel.url, { email: user.email, password })

    const sessions = panel.services.db.query.updateTable('sessions').where('user_id', '=', user.id)
    await sessions.set({ signed_on_at: fromNow(-15 * MINUTE) }).execute()
    await isRefused()
  })

  test('is throttled when void, which does not stop a good one', async ({ panel, admin }) => {
    const browser = new Client(panel.url)
    await panel.services.db.query.deleteFrom('rate_limits').execute()
    for (const token of ['', '%00', 'a&token=b', ...Array.from({ length: 17 }, () => 'guess')]) {
      expect(await open(browser, token)).toBe('401 sign_on_unknown')
    }
    expect(await open(browser, 'guess')).toBe('429 throttled')
    const token = await (await addBilling(admin)).linkFor(await addUser(admin))
    expect(await open(browser, `${token}%0D%0A`)).toBe('/')
  })
})
