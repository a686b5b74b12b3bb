import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { ADMIN, addInstalledServer, addUser, expect, signIn } from '../support/index.ts'
import { builtRemotes, changePage, copyBuiltCheckout, run, test } from './checkout.ts'

/** Text that each copy of a library has once in its minified code. */
const SIGNATURES = {
  react: /\.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE=/g,
  '@tanstack/react-query': /No QueryClient set/g,
  i18next: /You are passing an undefined module/g,
}

interface Federation {
  __INSTANCES__: { shareScopeMap: { default: Record<string, Record<string, { from: string }>> } }[]
}

function recordScripts(page: Page) {
  const scripts: { path: string; code: Promise<string> }[] = []
  page.on('response', (response) => {
    const path = new URL(response.url()).pathname
    if (path.endsWith('.js')) scripts.push({ path, code: response.text().catch(() => '') })
  })
  return {
    remotes: () =>
      new Set(scripts.flatMap(({ path }) => /^\/remotes\/([^/]+)/.exec(path)?.[1] ?? [])),
    code: async () => (await Promise.all(scripts.map(({ code }) => code))).join('\n'),
  }
}

/** What the browser had to download for these pages, without the documents and the API's replies. */
async function downloadsFor(page: Page, origin: string, paths: string[]): Promise<string[]> {
  const downloads: string[] = []
  for (const path of paths) {
    await page.goto(origin + path)
    // Its translations are in the document, and those of the next remote are not.
    await follow(page, path === '/admin/nodes' ? '/admin/users' : '/admin/nodes')
    await page.waitForFunction(() =>
      /overlays.*palette|palette.*overlays/.test(JSON.stringify(performance.getEntries())),
    )
    const entries = await page.evaluate(() =>
      (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
        .filter(({ transferSize }) => transferSize > 0)
        .map(({ name }) => decodeURIComponent(name.replace(location.origin, ''))),
    )
    downloads.push(...entries.filter((url) => !url.startsWith('/api/')))
  }
  return downloads
}

async function follow(page: Page, path: string) {
  await page.locator(`a[href="${path}"]`).first().click()
  await expect(page.locator(`a[href="${path}"][aria-current="page"]`).first()).toBeVisible()
}

test('rebuilding one remote changes its page on a reload, downloads only its files, and leaves open tabs alone', async ({
  page,
  folder,
  startPanel,
}) => {
  copyBuiltCheckout(folder)
  const { panel } = await startPanel({ bin: join(folder, 'scripts/bin.js'), demo: false })
  const hostFiles = () => readFileSync(join(folder, 'host/dist/host.json'), 'utf8')
  const hostBefore = hostFiles()
  await signIn(page, ADMIN, panel.url)
  const tour = () => downloadsFor(page, panel.url, ['/admin/users', '/admin/ipam', '/admin/nodes'])
  const first = (await tour()).join()
  for (const kind of [/main\./, /woff2/, /ipam/, /namespace=infra/]) expect(first).toMatch(kind)
  const openTab = await page.context().newPage()
  await openTab.goto(`${panel.url}/admin/nodes`)
  await expect(openTab.getByRole('heading', { name: 'Nodes', level: 1 })).toBeVisible()

  changePage(folder, '/admin/users', 'The second release')
  const { stderr } = await run('npm', ['run', 'build'], { cwd: folder })
  expect(stderr.match(/^Built .*/gm)).toEqual(['Built admin'])
  expect(hostFiles()).toBe(hostBefore)

  const again = await tour()
  expect(again.filter((url) => !/^\/remotes\/admin\/|versions=admin@[^+]*$/.test(url))).toEqual([])
  expect(again.join()).toMatch(/remoteEntry.*namespace=admin/)
  await expect(page.getByText('The second release')).toBeVisible()
  await follow(openTab, '/admin/users')
  await expect(openTab.getByRole('heading', { name: 'Users' })).toBeVisible()
  await expect(openTab.getByText('The second release')).toHaveCount(0)
})

test('the host and all remotes run on one copy each of React, the query client and i18n', async ({
  page,
}) => {
  const scripts = recordScripts(page)
  await signIn(page, ADMIN)
  await page.goto('/servers')
  await expect(page.getByRole('heading', { name: 'Servers', level: 1 })).toBeVisible()
  // An element's id is a global too, and must not be taken for a remote.
  await page.evaluate(() => (document.body.id = 'ipam'))
  // Without a reload, which would start a new set of copies.
  for (const [path, heading] of [
    ['/admin/nodes', 'Nodes'],
    ['/admin/ipam', /IPAM|pools/i],
    ['/admin/users', 'Users'],
  ] as const) {
    await page.evaluate((to) => {
      history.pushState(null, '', to)
      dispatchEvent(new PopStateEvent('popstate'))
    }, path)
    await expect(page.getByRole('heading', { name: heading, level: 1 })).toBeVisible()
  }

  const code = await scripts.code()
  for (const [library, signature] of Object.entries(SIGNATURES)) {
    expect(code.match(signature), `copies of ${library} fetched`).toHaveLength(1)
    const inUse = await page.evaluate((name) => {
      const apps = (window as unknown as { __FEDERATION__: Federation }).__FEDERATION__
        .__INSTANCES__
      const copies = new Set(apps.flatMap((app) => Object.values(app.shareScopeMap.default[name]!)))
      return { apps: apps.length, providers: [...copies].map(({ from }) => from) }
    }, library)
    expect(inUse, library).toEqual({ apps: builtRemotes().length + 1, providers: ['host'] })
  }
})

test("a customer's browser fetches no admin code", async ({ page, admin }) => {
  const customer = await addUser(admin)
  const server = await addInstalledServer(admin, customer)
  const scripts = recordScripts(page)
  await signIn(page, customer)

  for (const path of ['/', '/servers', `/servers/${server.id}`, '/admin/servers', '/admin/users']) {
    const html = await (await page.goto(path))!.text()
    await expect(page.getByRole('main').getByText(server.name).first()).toBeVisible()
    expect(html).not.toContain('/api/admin')
  }

  expect(scripts.remotes()).toEqual(new Set(['servers']))
  expect((await scripts.code()).match(/\/api\/admin\/[\w/-]*/g)).toBeNull()
})
