import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { request } from 'node:https'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { createLocation, listNodes, login, XSRF_COOKIE, XSRF_HEADER } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { freePort } from '../../scripts/lib/processes.ts'
import { lacksProgram } from '../../scripts/lib/programs.ts'
import {
  ADMIN,
  Api,
  addInstalledServer,
  addUser,
  test as base,
  CHECKOUT,
  expect,
  Panel,
  signIn,
  unique,
} from '../support/index.ts'
import { expectConnection, fill, follow, rowOf } from '../support/screens.ts'
import { Nginx } from './nginx.ts'
import { remotesCommand, SECOND, secondRelease } from './releases.ts'

const SETTINGS = readFileSync(join(CHECKOUT, 'deploy/production/systemd/berth.env.example'), 'utf8')
const FORGED = { 'x-forwarded-for': '203.0.113.9' }

const test = base.extend<object, { nginx: Nginx }>({
  nginx: [
    async ({ browserName: _ }, provide) => {
      const nginx = new Nginx(await freePort())
      try {
        await nginx.start()
        await provide(nginx)
      } finally {
        await nginx.dispose()
      }
    },
    { scope: 'worker' },
  ],

  panel: async ({ nginx }, provide) => {
    const { BERTH_TRUSTED_PROXIES } = parseEnv(SETTINGS) as { BERTH_TRUSTED_PROXIES: string }
    const panel = new Panel({
      env: {
        BERTH_PORT: String(nginx.panelPort),
        BERTH_URL: nginx.origin,
        BERTH_TRUSTED_PROXIES,
        BERTH_ENVIRONMENT: 'production',
      },
    })
    try {
      await remotesCommand({ BERTH_STORE: panel.dataDir })('create', 'production')
      await panel.start()
      await provide(panel)
    } finally {
      await panel.dispose()
    }
  },

  // Chromium caches nothing from a site whose certificate error it merely ignores.
  launchOptions: ({ launchOptions, nginx }, provide) =>
    provide({
      ...launchOptions,
      args: [...launchOptions.args!, `--ignore-certificate-errors-spki-list=${nginx.keyHash}`],
    }),

  // For the API calls, which Node makes.
  ignoreHTTPSErrors: true,
})

test.skip(lacksProgram('nginx'), 'needs nginx')

function recordOrigins(page: Page) {
  const origins = new Set<string>()
  page.on('request', (asked) => origins.add(new URL(asked.url()).origin))
  page.on('websocket', (socket) => origins.add(new URL(socket.url()).origin))
  return origins
}

test('behind nginx, signing in and opening a node or a console asks for nothing over plain HTTP', async ({
  page,
  context,
  nginx,
}) => {
  const { origin } = nginx
  await page.goto(`${nginx.plainOrigin}/admin/nodes?search=a-secret`)
  await expect(page).toHaveURL(new RegExp(`^${origin}/auth/login.*a-secret`))

  const origins = recordOrigins(page)
  await page.goto('/admin/nodes')
  await page.getByLabel(/e-?mail/i).fill(ADMIN.email)
  await fill(page, { Password: ADMIN.password })
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'Nodes' })).toBeVisible()
  const protocols = await page.evaluate(() =>
    performance.getEntriesByType('navigation').map((entry) => entry.toJSON().nextHopProtocol),
  )
  expect(protocols).toEqual(['h2'])
  const cookies = await context.cookies()
  expect(cookies.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject([
    { name: expect.stringMatching(/^berth_session/), secure: true, httpOnly: true },
    { name: XSRF_COOKIE, secure: true },
  ])

  const admin = new Api(page.request)
  const { name } = (await admin.call(listNodes, {})).data[0]!
  await page.getByRole('table').getByRole('link', { name }).first().click()
  await expect(page.getByRole('heading', { name })).toBeVisible()

  const server = await addInstalledServer(admin, await addUser(admin))
  await page.goto(`/servers/${server.id}/console`)
  await expectConnection(page, 'Connected')
  const screen = page.getByRole('application', { name: 'Server screen' })
  const colours = (canvas: HTMLCanvasElement) =>
    new Set(new Uint32Array(canvas.getContext('2d')!.getImageData(0, 0, 640, 400).data.buffer)).size
  await expect.poll(() => screen.evaluate(colours)).toBeGreaterThan(2)

  await page.getByRole('radio', { name: 'Serial' }).click()
  await expect(page.getByText(`${server.name} login:`)).toBeVisible()
  await page.getByRole('textbox', { name: 'Server terminal' }).pressSequentially('debian\n')
  await expect(page.getByText('Password:')).toBeVisible()

  expect([...origins]).toEqual([origin, origin.replace('https', 'wss')])
  expect(nginx.accessLog()).toContain('"GET /admin/nodes" 301')
  // nginx takes turns, so one of the two tries the stopped process first, and has an error to log.
  for (const _ of [1, 2]) await page.request.get('/authenticate?token=a-secret-token')
  expect(nginx.accessLog()).not.toContain('a-secret')
  expect(nginx.errorLog()).not.toContain('a-secret-token')
})

test('the event stream passes through nginx as it is written', async ({ page, context }) => {
  const devTools = await context.newCDPSession(page)
  const streamed: string[] = []
  devTools.on('Network.eventSourceMessageReceived', ({ data }) => streamed.push(data))
  await devTools.send('Network.enable')
  const admin = await signIn(page, ADMIN)
  // The page catches up once its stream has opened, and does not poll from then on.
  const caughtUp = page.waitForResponse('/api/client/account')
  await page.goto('/admin/locations')
  await caughtUp

  const short_code = unique('loc')
  await admin.call(createLocation, { body: { short_code } })
  await expect(page.getByRole('table')).toContainText(short_code)
  expect(streamed.join()).toContain('"resource":"location"')
})

test("the activity log has the client's own address, whatever the client claims", async ({
  page,
  context,
  nginx,
}) => {
  test.skip(process.platform !== 'linux', 'needs a second loopback address')
  const user = await addUser(await signIn(page, ADMIN))
  // From the address that Berth trusts, as nginx's own is.
  await context.setExtraHTTPHeaders(FORGED)
  await signIn(page, user)

  const attempt = request(`${nginx.origin}${login.path}`, {
    method: login.method,
    localAddress: '127.0.0.7',
    ca: nginx.certificate,
    headers: {
      ...FORGED,
      'content-type': 'application/json',
      cookie: `${XSRF_COOKIE}=any`,
      [XSRF_HEADER]: 'any',
    },
  }).end(JSON.stringify({ email: user.email, password: 'wrong' }))
  const [reply] = (await once(attempt, 'response')) as [IncomingMessage]
  expect(reply.resume().statusCode).toBe(422)

  await page.goto('/activity')
  await expect(rowOf(page, 'Signed in')).toContainText('127.0.0.1')
  await expect(rowOf(page, 'wrong password')).toContainText('127.0.0.7')
})

test("a normal reload shows a new release, though the browser's cache holds the old one", async ({
  page,
  panel,
  nginx,
}) => {
  const remotes = remotesCommand({ BERTH_STORE: panel.dataDir, BERTH_ENVIRONMENT: 'production' })
  const replies: { url: string; caching: string }[] = []
  page.on('response', (reply) => {
    const url = reply.url().replace(nginx.origin, '')
    replies.push({ url, caching: reply.headers()['cache-control'] ?? 'none' })
  })
  await signIn(page, ADMIN)
  await page.goto('/admin/tokens')
  await follow(page, 'Users')
  await expect(page.getByRole('heading', { name: 'Users' })).toBeVisible()
  await remotes('publish', await secondRelease(), '--as', '2.0.0')
  await remotes('pin', 'admin@2.0.0')

  const logged = nginx.accessLog().length
  await page.reload()
  await expect(page.getByText(SECOND.line)).toBeVisible()
  await follow(page, 'Tokens')
  await expect(page.getByRole('heading', { name: SECOND.tokensTitle })).toBeVisible()

  const sinceReload = nginx.accessLog().slice(logged)
  expect(sinceReload, 'the host comes from the cache').not.toContain('/assets/main')
  expect(new Set(sinceReload.match(/\/remotes\/admin\/[^/]+/g))).toEqual(
    new Set(['/remotes/admin/2.0.0']),
  )
  const kept = replies.filter(({ caching }) => !/no-store|no-cache/.test(caching))
  const namesItsContent = /^\/assets\/.+\.[\da-f]{10}\.|^\/remotes\/\w+\/\d|[?&]versions=/
  expect(kept.filter(({ url }) => !namesItsContent.test(url))).toEqual([])
})
