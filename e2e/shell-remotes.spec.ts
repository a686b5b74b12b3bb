import type { BootData } from '@berth/sdk/boot'
import type { Page, Route } from '@playwright/test'
import { ADMIN, expect, signIn, test } from './support/index.ts'
import { sidebarLink } from './support/screens.ts'

const IPAM_FILES = '/remotes/ipam/**'
const IPAM_ENTRY = /\/remotes\/ipam\/.*remoteEntry[^?]*$/

const failure = (page: Page) => page.getByRole('heading', { name: 'Something went wrong' })
const unavailable = (route: Route) => route.fulfill({ status: 503 })

async function expectRetryToRecover(page: Page) {
  await page.evaluate('window.sameDocument = true')
  await page.getByRole('button', { name: 'Retry' }).click()
  await expect(page.getByRole('table')).toBeVisible()
  expect(await page.evaluate('window.sameDocument')).toBe(true)
}

test.beforeEach(({ page }) => signIn(page, ADMIN))

test('with one remote down only its section fails, and Retry recovers', async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(503)
  await page.route(IPAM_FILES, unavailable)
  await page.goto('/')
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
  await expect(failure(page)).toHaveCount(0)

  await sidebarLink(page, 'Admin').click()
  await sidebarLink(page, 'IPAM').click()
  await expect(failure(page)).toBeVisible()
  await sidebarLink(page, 'Users').click()
  await expect(page.getByRole('table')).toContainText(ADMIN.email)
  await sidebarLink(page, 'IPAM').click()
  await expect(failure(page)).toBeVisible()

  await page.unroute(IPAM_FILES)
  await expectRetryToRecover(page)
})

test('one Retry recovers a direct load whose preloads failed', async ({ page, consoleErrors }) => {
  consoleErrors.allow(503)
  await page.route(IPAM_FILES, unavailable)
  await page.goto('/admin/ipam')
  await expect(failure(page)).toBeVisible()
  await page.unroute(IPAM_FILES)
  await expectRetryToRecover(page)
})

test('an entry file that hangs shows progress, then an error, and Retry gets past it', async ({
  page,
}) => {
  await page.route(IPAM_ENTRY, () => {})
  await page.goto('/admin/ipam', { waitUntil: 'commit' })
  await expect(page.getByText('Loading Admin...')).toBeVisible()
  await expect(page.locator('[data-progress]')).toHaveCSS('height', '2px')
  await expect(page.getByText('This is taking longer than usual.')).toBeVisible()
  await expect(failure(page)).toBeVisible()
  await expectRetryToRecover(page)
  await expect(page.locator('[data-progress]')).toHaveCount(0)
})

test('the dashboard says that it is loading', async ({ page }) => {
  await page.goto('/admin')
  const held: Route[] = []
  await page.route('/remotes/servers/**', (route) => void held.push(route))
  await sidebarLink(page, 'Exit Administration').click()
  await expect(page.getByText('Loading Dashboard...')).toBeVisible()
  await page.route('/remotes/servers/**', (route) => route.continue())
  await Promise.all(held.map((route) => route.continue()))
  await expect(page).toHaveURL('/')
  await expect(page.getByText('Loading Dashboard...')).toHaveCount(0)
})

test("an entry file that differs from its pin's hash is not run", async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(/integrity/)
  await page.route(/\/remotes\/ipam\/.*remoteEntry/, async (route) => {
    const body = `window.altered = true;${await (await route.fetch()).text()}`
    await route.fulfill({ contentType: 'text/javascript', body })
  })
  await page.goto('/admin/ipam')
  await expect(failure(page)).toBeVisible()
  expect(await page.evaluate('window.altered')).toBeUndefined()
})

test('a remote that needs another SDK is refused before its code is fetched', async ({ page }) => {
  await page.addInitScript(() => {
    // The parser has the boot data by now, and deferred scripts have not run.
    document.addEventListener('readystatechange', () => {
      const element = document.getElementById('berth-boot')!
      const boot: BootData = JSON.parse(element.textContent)
      boot.remotes.find(({ name }) => name === 'ipam')!.declaration.sdk = '^99.0.0'
      element.textContent = JSON.stringify(boot)
    })
  })
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))
  await page.goto('/admin')
  await sidebarLink(page, 'IPAM').click()
  await expect(page.getByText('“ipam” needs SDK ^99.0.0')).toBeVisible()
  expect(requested.filter((url) => url.includes('/remotes/ipam/'))).toEqual([])
})

test("a remote's flash shows above the page until it is dismissed or the page is left", async ({
  page,
}) => {
  const sdk = "__FEDERATION__.__INSTANCES__[0].loadShareSync('@berth/sdk')()"
  const flash = page.getByRole('main').getByRole('alert')
  await page.goto('/servers')
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible()

  await page.evaluate(`${sdk}.flashError(new Error('<b>Not saved</b>'))`)
  await expect(flash).toHaveText('Error<b>Not saved</b>')
  await flash.getByRole('button', { name: 'Dismiss' }).click()
  await expect(flash).toHaveCount(0)

  await page.evaluate(`${sdk}.showFlash({ type: 'error', message: 'Again' })`)
  await expect(flash).toBeVisible()
  await sidebarLink(page, 'Activity Log').click()
  await expect(flash).toHaveCount(0)
})
