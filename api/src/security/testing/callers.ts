/** The rows of the table in `policies.ts`. */

import { fromNow } from '../../database/database.ts'
import { HOUR } from '../../durations.ts'
import { addCustomerToken, addToken, ADMIN, Client, signIn } from '../../testing/index.ts'
import { addAccount, turnOnTwoFactor } from './customers.ts'
import { REHEARSING } from './rehearsal.ts'

export interface Caller {
  name: string
  headers: Record<string, string>
  /** Sends those headers, whatever cookies it is given later. */
  client: Client
  /** Whose rows it addresses. */
  customer
  /** The marks that it may never read. */
  blindTo: string[]
}

export function headersOf({ cookies }: Client) {
  const cookie = [...cookies].map(([name, value]) => `${name}=${value}`).join('; ')
  return { cookie, 'x-xsrf-token': cookies.get('XSRF-TOKEN') ?? '' }
}

/** Follows a billing system's link for this user, and gives the browser. */
export async function signOn(
  billing: Client,
  userId: number,
  browser = new Client(billing.origin),
) {
  const { token } = await billing.ok('POST', `/api/application/users/${userId}/generate-sso-token`)
  await browser.fetch(`/authenticate?token=${token}`, { redirect: 'manual' })
  return browser
}

export async function addCallers(world) {
  const { panel, db, root, password, owner, stranger, suspended, spare } = world
  const rootAccount = { client: root, credentials: { email: ADMIN.email, password } }
  const bearing = (text: string) => ({ authorization: `Bearer ${text}` })
  const adminToken = await addToken(root)
  const setRole = ({ id }, root_admin) => root.ok('PATCH', `/api/admin/users/${id}`, { root_admin })

  const visitor = new Client(panel.url)
  await visitor.get('/api/branding')

  const guarded = await addAccount(world, root, 'guarded')
  const [recoveryCode] = await turnOnTwoFactor(guarded.client, password)
  const halfSignedIn = headersOf(await signIn(panel.url, guarded.credentials))

  const leaving = await signIn(panel.url, rootAccount.credentials)
  const signedOut = headersOf(leaving)
  await leaving.ok('POST', '/auth/logout')

  const idle = await addAccount(world, root, 'idle', { root_admin: true })
  await db.query
    .updateTable('sessions')
    .set({ last_active_at: fromNow(-13 * HOUR) })
    .where('user_id', '=', idle.id)
    .execute()

  const promoted = await addAccount(world, root, 'promoted')
  const signedOnAsAdmin = await signOn(adminToken.client, promoted.id)
  await setRole(promoted, true)

  const former = await addAccount(world, root, 'former', { root_admin: true })
  const formerAdminToken = await addToken(former.client)
  await setRole(former, false)

  async function expired(token) {
    const tokens = db.query.updateTable('api_tokens').set({ expires_at: fromNow(-1) })
    await tokens.where('id', '=', token.id).execute()
    return token
  }
  async function revoked(token, client: Client, path: string) {
    await client.ok('DELETE', `${path}/${token.id}`)
    return token
  }

  const thisServer = owner.serverMarks
  const otherServer = [spare.name, spare.uuid]
  const allOf = ({ accountMarks, serverMarks }) => [...accountMarks, ...serverMarks]
  const owners = [...allOf(owner), ...otherServer]
  const everything = [...owners, ...allOf(stranger), ...allOf(suspended), ...world.providersMarks]

  const session = (client: Client, knows = [], customer = owner) => ({
    headers: headersOf(client),
    knows,
    customer,
  })
  const token = ({ plain_text_token }, knows = [], customer = owner) => ({
    headers: bearing(plain_text_token),
    knows,
    customer,
  })
  const ownerToken = (fields = {}) => addCustomerToken(owner, fields)

  const made = {
    visitor: session(visitor),
    halfSignedIn: { headers: halfSignedIn },
    signedOut: { headers: signedOut },
    idleAdmin: session(idle.client),
    signedOnAsAdmin: session(signedOnAsAdmin),

    owner: session(owner.client, owners),
    signedOnOwner: session(await signOn(adminToken.client, owner.id), owners),
    suspendedOwner: session(suspended.client, allOf(suspended), suspended),
    stranger: session(stranger.client, allOf(stranger)),
    formerAdmin: session(former.client),
    admin: session(root, everything),
    // Another site's page makes the browser send the cookies, but cannot read them for the header.
    adminFromElsewhere: {
      headers: { cookie: headersOf(root).cookie, 'sec-fetch-site': 'cross-site' },
      knows: everything,
    },

    adminToken: token(adminToken, everything),
    adminReadToken: token(await addToken(root, { read_only: true }), everything),
    expiredAdminToken: token(await expired(await addToken(root))),
    revokedAdminToken: token(await revoked(await addToken(root), root, '/api/admin/tokens')),
    formerAdminToken: token(formerAdminToken),
    guessedToken: { headers: bearing(`${adminToken.id}|${'a'.repeat(40)}`) },

    ownerToken: token(await ownerToken(), [...thisServer, ...otherServer]),
    ownerReadToken: token(await ownerToken({ read_only: true }), [...thisServer, ...otherServer]),
    thisServerToken: token(await ownerToken({ servers: [owner.server.uuid] }), thisServer),
    otherServerToken: token(await ownerToken({ servers: [spare.uuid] }), otherServer),
    suspendedToken: token(await addCustomerToken(suspended), suspended.serverMarks, suspended),
    strangerToken: token(await addCustomerToken(stranger), stranger.serverMarks),
    // Made on an admin's account page, as any customer makes one.
    adminsOwnToken: token(await addCustomerToken(rootAccount)),
    expiredOwnerToken: token(await expired(await ownerToken())),
    revokedOwnerToken: token(
      await revoked(await ownerToken(), owner.client, '/api/client/account/tokens'),
    ),

    coterm: { headers: bearing(world.coterm.bearer), knows: [world.coterm.name] },
    otherCoterm: { headers: bearing(world.otherCoterm.bearer) },
    metricsToken: { headers: bearing(world.metricsToken), knows: [world.site.node.name] },
  }

  const callers: Record<string, Caller> = {}
  for (const [name, { headers: own, knows = [], customer = owner }] of Object.entries(made)) {
    const headers = { ...own, ...REHEARSING }
    const blindTo = everything.filter((each) => !knows.includes(each))
    callers[name] = { name, headers, client: new Client(panel.url, headers), customer, blindTo }
  }
  return {
    callers,
    adminToken,
    /** A customer with two-factor on and no server, whose sign-in `halfSignedIn` has begun. */
    guarded: { ...guarded, recoveryCode, challenge: halfSignedIn.cookie },
    otherAdmin: promoted,
  }
}
