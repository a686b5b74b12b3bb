import { publicKey } from '../../../features/server-settings/testing/keys.ts'
import { hashOf } from '../../../features/sessions/tokens.ts'
import { codeAt } from '../../../testing/authenticator.ts'
import { signOn } from '../callers.ts'
import { turnOnTwoFactor } from '../customers.ts'
import { account, ownRow, user } from '../entry.ts'
import { REMOTE } from '../stage.ts'

const withPassword =
  (fields = {}) =>
  ({ password }) => ({ body: { current_password: password, ...fields } })

async function anOfferToSwitch({ callers, client, guarded }) {
  await signOn(callers.adminToken.client, guarded.id, client)
}

async function aSetUpBegun({ client, password: current_password }) {
  const { secret } = await client.ok('POST', '/api/client/account/two-factor', { current_password })
  return { body: { code: codeAt(secret) } }
}

async function aNewEmail({ client, db }) {
  const { uuid } = await client.get('/api/client/account')
  const claim = { email_unconfirmed: true, email_token_hash: hashOf('mailed') }
  await db.query.updateTable('users').set(claim).where('uuid', '=', uuid).execute()
}

async function twoFactorOn({ client, password }) {
  await turnOnTwoFactor(client, password)
}

/** Only an admin can start one, and whoever has one may end it. */
async function aPreview({ client, db }) {
  const [{ id }] = await client.get('/api/client/account/sessions')
  const preview = { remote: REMOTE.name, version: REMOTE.unpinned, environment: 'staging' }
  await db.query
    .insertInto('previews')
    .values({ ...preview, session_id: id })
    .execute()
}

export const ACCOUNT_ROUTES = {
  'GET /api/client/account': account(),
  'PUT /api/client/account': account(withPassword({ name: 'Ada', email: 'new@example.com' })),
  'POST /api/client/account/email/link': account({}, { given: aNewEmail }),
  'POST /api/client/account/email/confirm': account(
    { body: { token: 'mailed' } },
    { given: aNewEmail },
  ),
  'GET /api/client/account/languages': account(),
  'PUT /api/client/account/language': account({ body: { locale: 'de_DE' } }),
  'GET /api/client/account/password': account(),
  'PUT /api/client/account/password': account(({ password, newPassword }) => ({
    body: { current_password: password, password: newPassword },
  })),

  'GET /api/client/account/sessions': account(),
  'DELETE /api/client/account/sessions/:session': ownRow(),
  'POST /api/client/account/sessions/revoke-others': account(),
  'GET /api/client/account/ssh-keys': account(),
  'POST /api/client/account/ssh-keys': account({ body: { public_key: publicKey('new') } }),
  'DELETE /api/client/account/ssh-keys/:key': ownRow(),
  'GET /api/client/account/tokens': account(),
  'POST /api/client/account/tokens': account(withPassword({ name: 'Script' })),
  'DELETE /api/client/account/tokens/:token': ownRow(),

  'GET /api/client/account/switch': account({}, { given: anOfferToSwitch }),
  'POST /api/client/account/switch': account({}, { given: anOfferToSwitch }),
  'DELETE /api/client/account/switch': account({}, { given: anOfferToSwitch }),

  'GET /api/client/account/two-factor': account(),
  'POST /api/client/account/two-factor': account(withPassword()),
  'POST /api/client/account/two-factor/confirm': account({}, { given: aSetUpBegun }),
  'POST /api/client/account/two-factor/recovery-codes': account(withPassword(), {
    given: twoFactorOn,
  }),
  'POST /api/client/account/two-factor/disable': account(withPassword(), { given: twoFactorOn }),

  'GET /api/client/release': account(),
  'POST /api/client/release/errors': account({
    body: { remote: REMOTE.name, version: REMOTE.pinned, kind: 'crash', message: 'It broke.' },
  }),
  'DELETE /api/client/release/previews/:remote': account({}, { given: aPreview }),

  'GET /api/client/activity': user(),
  'GET /api/client/activity/choices': user(),
  // It outlasts its request, and so any rehearsal.
  'GET /api/client/events': user({}, { forReal: true }),
}
