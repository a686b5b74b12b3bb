import { sql } from 'kysely'
import { admin, adminAndBilling, adminInPerson, billing } from '../entry.ts'
import { REMOTE } from '../stage.ts'
import { SVG } from '../world.ts'

const USER = '/api/admin/users/:user'
const WEBHOOK = '/api/admin/webhooks/:webhook'

const person = ({ newPassword }) => ({
  body: { name: 'New', email: 'new@example.com', password: newPassword },
})
const guarded = (scene) => ({ params: { user: scene.guarded.id } })
const webhook = ({ webhookUrl }) => ({ body: { url: webhookUrl, description: 'New' } })

async function aRestore({ db }) {
  await db.query.insertInto('recovery').values({ backup_taken_at: new Date() }).execute()
}

async function itsReport(scene) {
  await aRestore(scene)
  // Reading the report carries it out and rolls that back, which inside a rehearsal needs help.
  await sql`savepoint reading`.execute(scene.db.query)
  const { digest } = await scene.callers.admin.client.get('/api/admin/recovery')
  await sql`rollback to savepoint reading`.execute(scene.db.query)
  return { body: { digest } }
}

export const ADMIN_PANEL_ROUTES = {
  'GET /api/admin/overview': admin(),
  'GET /api/admin/recovery': admin({}, { given: aRestore }),
  'POST /api/admin/recovery/accept': adminInPerson({}, { given: itsReport }),
  'GET /api/admin/activity': admin(),
  'GET /api/admin/activity/events': admin(),

  'GET /api/admin/users': adminAndBilling(),
  'POST /api/admin/users': adminAndBilling(person),
  [`GET ${USER}`]: adminAndBilling(),
  [`PUT ${USER}`]: adminAndBilling(person),
  [`PATCH ${USER}`]: adminAndBilling(person),
  [`DELETE ${USER}`]: adminAndBilling(guarded),
  [`DELETE ${USER}/two-factor`]: admin(guarded),
  [`POST ${USER}/confirm-email`]: admin(({ owner }) => ({ body: { email: owner.email } })),
  [`POST ${USER}/password-link`]: admin(),
  [`POST ${USER}/password-link/mail`]: admin(),
  'POST /api/application/users/:user/generate-sso-token': billing(),

  'GET /api/admin/tokens': adminInPerson(),
  'POST /api/admin/tokens': adminInPerson({ body: { name: 'New' } }),
  'DELETE /api/admin/tokens/:token': adminInPerson(({ adminToken }) => ({
    params: { token: adminToken.id },
  })),

  'GET /api/admin/settings': admin(),
  'POST /api/admin/settings/bulk': admin({ body: { settings: { app_name: 'New' } } }),
  'POST /api/admin/settings/check-svg': admin({ body: { svg: SVG } }),
  'POST /api/admin/settings/:key/reset': admin({ params: { key: 'logo_svg' } }),

  'GET /api/admin/webhooks': admin(),
  'GET /api/admin/webhooks/event-types': admin(),
  'POST /api/admin/webhooks': adminInPerson(webhook),
  [`GET ${WEBHOOK}`]: admin(),
  [`PUT ${WEBHOOK}`]: adminInPerson(webhook),
  [`DELETE ${WEBHOOK}`]: adminInPerson(),
  [`POST ${WEBHOOK}/pause`]: adminInPerson(),
  [`POST ${WEBHOOK}/resume`]: adminInPerson(),
  [`POST ${WEBHOOK}/rotate-secret`]: adminInPerson(),
  [`POST ${WEBHOOK}/test`]: admin(),
  [`POST ${WEBHOOK}/redeliver-failed`]: admin(),
  [`GET ${WEBHOOK}/deliveries`]: admin(),
  [`GET ${WEBHOOK}/deliveries/:delivery`]: admin(),
  [`POST ${WEBHOOK}/deliveries/:delivery/redeliver`]: admin(),

  'GET /api/admin/remotes': admin(),
  'GET /api/admin/remote-versions': admin(),
  'GET /api/admin/remotes/:remote/errors': admin(),
  'POST /api/admin/remotes/:remote/errors/clear': admin(),
  'PUT /api/admin/remotes/:remote/preview': adminInPerson({ body: { version: REMOTE.unpinned } }),
}
