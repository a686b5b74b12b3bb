import { listNodes } from '@berth/contracts'
import type { Page, Request } from '@playwright/test'
import { ADMIN, addInstalledServer, addUser, expect, signIn, test } from '../support/index.ts'

/** In kB of Brotli: the scripts and styles that a cold load fetches before its first content. */
const BUDGETS = { login: 203, 'server list': 193, 'server overview': 204, 'admin node list': 196 }

/** With options of its own, a page gets a new profile, whose cache is empty. */
const COLD = {}

interface Content {
  selector: string
  text: string
}

async function expectWithinBudget(
  page: Page,
  name: keyof typeof BUDGETS,
  path: string,
  content: Content,
) {
  const requests: Request[] = []
  page.on('request', (request) => {
    if (['script', 'stylesheet'].includes(request.resourceType())) requests.push(request)
  })
  await page.addInitScript(({ selector, text }) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(selector)?.textContent?.includes(text)) return
      performance.mark('first content')
      observer.disconnect()
    }).observe(document, { childList: true, subtree: true, characterData: true })
  }, content)

  await page.goto(path)
  await expect(page.locator(content.selector).first()).toContainText(content.text)
  for (const response of await Promise.all(requests.map((request) => request.response()))) {
    expect(response?.headers()['content-encoding']).toBe('br')
    await response?.finished()
  }

  // A file counts once it was asked for, even if the content did not wait for it.
  const files = await page.evaluate(() => {
    const shown = performance.getEntriesByName('first content')[0]!.startTime
    return (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter((entry) => entry.startTime < shown && /\.(js|css)(\?|$)/.test(entry.name))
      .map((entry) => ({ url: entry.name, kB: entry.encodedBodySize / 1000 }))
  })
  const total = files.reduce((sum, { kB }) => sum + kB, 0)
  const listing = files.map(({ url, kB }) => `${kB.toFixed(1)} ${new URL(url).pathname}`).join('\n')
  console.log(`${name}: ${total.toFixed(1)} kB of ${BUDGETS[name]}, in ${files.length} files`)

  expect(Math.min(...files.map(({ kB }) => kB)), listing).toBeGreaterThan(0)
  expect(new Set(files.map(({ url }) => url)).size, `fetched twice:\n${listing}`).toBe(files.length)
  expect(total, listing).toBeGreaterThan(0)
  expect(total, listing).toBeLessThan(BUDGETS[name])
}

test('the login page is within its budget', async ({ newPage }) => {
  const page = await newPage(COLD)
  await expectWithinBudget(page, 'login', '/auth/login', { selector: 'form', text: 'Password' })
})

test("a customer's pages are within their budgets", async ({ admin, newPage }) => {
  const customer = await addUser(admin)
  const server = await addInstalledServer(admin, customer)
  const content = { selector: 'main', text: server.limits.addresses.ipv4[0]!.address }
  const paths = { 'server list': '/servers', 'server overview': `/servers/${server.id}` }

  for (const name of ['server list', 'server overview'] as const) {
    const page = await newPage(COLD)
    await signIn(page, customer)
    await expectWithinBudget(page, name, paths[name], content)
  }
})

test('the admin node list is within its budget', async ({ newPage, admin }) => {
  const page = await newPage(COLD)
  const [node] = (await admin.call(listNodes, {})).data
  await signIn(page, ADMIN)
  await expectWithinBudget(page, 'admin node list', '/admin/nodes', {
    selector: 'main',
    text: node!.name,
  })
})
