import { brotliDecompressSync, gunzipSync } from 'node:zlib'
import { getServer, getServerState, listBackups, listServers } from '@berth/contracts'
import { writeRemote } from '@berth/deploy/testing'
import { preloadList, reference } from '@berth/sdk/declaration'
import { expect, test } from 'vitest'
import { startSite, writeHost } from './testing/site.ts'

async function startBuiltSite(options?: Parameters<typeof startSite>[0]) {
  const site = await startSite(options)
  writeHost(site.root)
  writeRemote(site.root, 'ipam', {
    routes: [{ path: '/admin/ipam', role: 'admin', module: 'page' }],
  })
  const { version } = writeRemote(site.root, 'servers', {
    routes: [
      {
        path: '/servers',
        role: 'user',
        module: 'page',
        preload: [preloadList(listServers)],
        children: [{ path: 'new', module: 'page' }],
      },
      {
        path: '/servers/:server',
        role: 'user',
        module: 'layout',
        preload: [reference(getServer)],
        children: [
          { index: true, module: 'page' },
          { path: 'live', module: 'page', preload: [reference(getServerState)] },
          { path: 'copies', redirect: '/servers/:server/backups' },
          { path: 'backups', module: 'page', preload: [reference(listBackups)] },
        ],
      },
    ],
  })
  site.app.get(listServers.path, (request) => ({ data: [request.headers.cookie] }))
  site.app.get(getServer.path, (request, reply) =>
    reply.code(request.url.endsWith('/mine') ? 200 : 404).send({ data: 'a server' }),
  )
  site.app.get(listBackups.path, () => ({ data: [] }))
  site.app.get(getServerState.path, () => new Promise(() => {}))
  return { ...site, servers: `/remotes/servers/${version}` }
}

test('a visitor gets the login code, and nothing of any remote', async () => {
  const { statusCode, boot, preloads } = await (await startBuiltSite()).open('/servers')

  expect(statusCode).toBe(200)
  expect(preloads).toEqual(['/assets/login.2.js'])
  expect(boot).toMatchObject({ user: null, locale: 'en_US', remotes: [] })
  expect(Object.keys(boot.translations)).toEqual(['shell', 'ui'])
})

test("a deep link preloads its layout's and page's code, translations and queries", async () => {
  const { open, servers } = await startBuiltSite()
  const { boot, preloads } = await open('/servers/mine', 'as=customer')

  expect(preloads).toEqual(
    ['remoteEntry.js', 'pages/layout.js', 'pages/page.js'].map((file) => `${servers}/${file}`),
  )
  expect(Object.keys(boot.translations)).toEqual(['shell', 'ui', 'servers.nav', 'servers'])
  expect(boot.replies).toEqual({ '/api/client/servers/mine': { data: 'a server' } })
  expect(boot.remotes).toMatchObject([
    {
      name: 'servers',
      entry: `${servers}/remoteEntry.js`,
      integrity: expect.stringMatching(/^sha384-/),
    },
  ])
})

test.each([
  ['/auth/set-password?token=1', '', ['/assets/password.4.js']],
  ['/servers/new', 'as=customer', ['/assets/overlays.5.js']],
  ['/servers/mine/backups', 'as=customer', []],
])("%s preloads the host's code that it shows", async (url, cookie, expected) => {
  const { preloads } = await (await startBuiltSite()).open(url, cookie)

  expect(preloads.filter((file) => file.startsWith('/assets/'))).toEqual(expected)
})

test.each([
  ['/servers', 'gzip, deflate, br', 'cross-site', brotliDecompressSync],
  ['/servers?q=a', 'gzip, deflate', 'none', gunzipSync],
  ['/servers?q=a', 'gzip, br', 'cross-site', Buffer.from],
  ['/servers', 'br;q=0', 'none', Buffer.from],
])('%s for "%s" from %s is compressed where that is safe', async (url, offered, site, decode) => {
  const headers = { 'accept-encoding': offered, 'sec-fetch-site': site }
  const { rawPayload } = await (await startBuiltSite()).app.inject({ url, headers })

  expect(String(decode(rawPayload))).toMatch(/^<!doctype html>/)
})

test('only an admin hears of the admin remotes', async () => {
  const { open } = await startBuiltSite()

  expect((await open('/admin/ipam', 'as=customer')).body).not.toContain('ipam')
  expect((await open('/admin/ipam', 'as=admin')).boot.remotes.map(({ name }) => name)).toEqual([
    'ipam',
    'servers',
  ])
})

test.each([
  [
    "a list, asked with the user's cookie",
    '/servers',
    { '/api/client/servers': { data: ['as=customer'] } },
  ],
  [
    'the rows that a search string asks for',
    '/servers?q=a+b&page=2',
    { '/api/client/servers?filter%5B*%5D=a+b&page=2': { data: ['as=customer'] } },
  ],
  [
    'what the target of a redirect needs',
    '/servers/mine/copies',
    {
      '/api/client/servers/mine': { data: 'a server' },
      '/api/client/servers/mine/backups': { data: [] },
    },
  ],
  [
    'an item under a search string',
    '/servers/mine?tab=2',
    { '/api/client/servers/mine': { data: 'a server' } },
  ],
  ['no refusal', '/servers/theirs', {}],
  [
    'no reply that hangs',
    '/servers/mine/live',
    { '/api/client/servers/mine': { data: 'a server' } },
  ],
])('inlines %s', async (_, url, replies) => {
  const { boot } = await (await startBuiltSite()).open(url, 'as=customer')

  expect(boot.replies).toEqual(replies)
  expect(boot.hasLateReplies).toBe(url.endsWith('/live'))
})

test('branding stays text in the title, the favicon and the boot data', async () => {
  const text = '</title></script><!--<script>"\'$&'
  const { open } = await startBuiltSite({ branding: { app_name: text, favicon_url: text } })
  const { body, boot } = await open('/')

  expect(boot.branding.app_name).toBe(text)
  expect(body.match(/<script|<!--|<\/title/g)).toEqual(['</title', '<script', '<script'])
})

test('each page has a strict policy with a nonce of its own, and is never cached', async () => {
  const { open } = await startBuiltSite()
  const [first, second] = [await open('/'), await open('/')]
  const policy = String(first.headers['content-security-policy'])
  const nonce = /nonce="(.*?)"/.exec(first.body)?.[1] ?? ''

  expect(policy.split('; ')).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "script-src 'self'",
      `style-src 'self' 'nonce-${nonce}'`,
    ]),
  )
  expect(second.body).not.toContain(nonce)
  expect(first.headers['cache-control']).toBe('no-store')
  expect(first.headers['strict-transport-security']).toBeUndefined()
})

test('behind an HTTPS proxy, the page names no plain HTTP address', async () => {
  const { open } = await startBuiltSite({ publicUrl: new URL('https://panel.example.com') })
  const { body, headers } = await open('/servers/mine', 'as=customer')

  expect(body + JSON.stringify(headers)).not.toMatch(/(http|ws):\/\//)
  expect(headers['strict-transport-security']).toContain('max-age')
})

test.each([
  ['', 'light dark'],
  ['a=b; berth_theme=dark', 'dark'],
  ['berth_theme=system', 'light dark'],
])('the cookie "%s" paints the first frame %s', async (cookie, scheme) => {
  const { body } = await (await startBuiltSite()).open('/', cookie)

  expect(body).toContain(`<meta name="color-scheme" content="${scheme}">`)
})

test.each([
  ['GET', '/api/nothing'],
  ['GET', '/assets/main.0.js'],
  ['GET', '/assets/..%2Fhost.json'],
  ['GET', '/remotes/servers/9.9.9/remoteEntry.js'],
  ['GET', '/docs/nothing'],
  ['GET', '/favicon.ico'],
  ['POST', '/servers'],
] as const)('%s %s is a JSON 404', async (method, url) => {
  const reply = await (await startBuiltSite()).app.inject({ method, url })

  expect([reply.statusCode, reply.json()]).toEqual([404, { message: 'Not found.' }])
  expect(reply.headers).toMatchObject({
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  })
})

test('without a build, a page says how to get one', async () => {
  const { statusCode, body } = await (await startSite()).open('/')

  expect(statusCode).toBe(503)
  expect(body).toContain('npm run build')
})

test('an unknown environment stops the start', async () => {
  await expect(startSite({ environment: 'staging' })).rejects.toThrow(
    'There is no environment "staging"',
  )
})
