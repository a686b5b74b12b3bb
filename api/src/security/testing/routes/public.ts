import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { packageRoot } from '../../../web/package-root.ts'
import { anyone, scraper } from '../entry.ts'
import { REMOTE } from '../stage.ts'

async function passwordLink({ callers, guarded }) {
  const link = await callers.admin.client.ok('POST', `/api/admin/users/${guarded.id}/password-link`)
  return { body: { token: link.url.split('#')[1] } }
}

async function signOnLink({ callers, guarded }) {
  const path = `/api/application/users/${guarded.id}/generate-sso-token`
  return { query: { token: (await callers.adminToken.client.ok('POST', path)).token } }
}

function hostScript() {
  const [file] = JSON.parse(readFileSync(join(packageRoot, 'host/dist/host.json'), 'utf8')).main
  return { params: { '*': file.replace('assets/', '') } }
}

/** A worker has these too. */
export const MONITORING_ROUTES = {
  'GET /healthz': anyone(),
  'GET /readyz': anyone(),
  'GET /api/metrics': scraper(),
}

export const PUBLIC_ROUTES = {
  'POST /auth/login': anyone(({ guarded }) => ({ body: guarded.credentials })),
  'POST /auth/two-factor': anyone(({ guarded }) => ({
    cookie: guarded.challenge,
    body: { code: guarded.recoveryCode },
  })),
  'POST /auth/logout': anyone(),
  'POST /auth/forgot-password': anyone(({ guarded }) => ({ body: { email: guarded.email } })),
  'POST /auth/password-link': anyone({}, { given: passwordLink }),
  'POST /auth/set-password': anyone(({ newPassword }) => ({ body: { password: newPassword } }), {
    given: passwordLink,
  }),
  'GET /authenticate': anyone({}, { given: signOnLink, status: 302 }),

  'GET /api/branding': anyone(),
  'GET /api/mail': anyone(),
  'GET /branding/logo.svg': anyone(),
  'GET /branding/favicon.svg': anyone(),

  'GET /assets/*': anyone(hostScript),
  'GET /remotes/:name/:version/*': anyone({
    params: { name: REMOTE.name, version: REMOTE.pinned, '*': 'remoteEntry.js' },
  }),
  'GET /remotes/platform.json': anyone(),
  'GET /locales/locale.json': anyone({ query: { locale: 'en_US', namespace: 'shell' } }),

  'GET /docs': anyone(),
  'GET /docs/*': anyone({ params: { '*': 'nodes' } }),
  'GET /docs/reference.js': anyone(),
  'GET /api/openapi.json': anyone(),
  'GET /api/openapi/admin.json': anyone(),
  'GET /api/openapi/application.json': anyone(),
  'GET /api/openapi/client.json': anyone(),
  'GET /api/openapi/coterm.json': anyone(),
}

/** Everyone gets the page. What matters is whose replies come inlined in it. */
export const PAGES = {
  'GET /': anyone(),
  'GET /servers/:server': anyone(),
  'GET /admin/servers/:server': anyone(),
}
