/** The sizes and durations that docs/design-system.md states, as a browser computes them. */

import { listNodes } from '@berth/contracts'
import type { Locator, Page, Route } from '@playwright/test'
import { ADMIN, expect, signIn, test } from './support/index.ts'
import { button, follow, sidebar } from './support/screens.ts'

test.use({ contextOptions: { reducedMotion: 'no-preference' } })
test.beforeEach(({ page }) => signIn(page, ADMIN))

const KIT = "__FEDERATION__.__INSTANCES__[0].loadShareSync('@berth/ui/core')()"

const boxOf = async (element: Locator) => (await element.boundingBox())!
const part = (page: Page, scope: string, name: string) =>
  page.locator(`[data-scope=${scope}][data-part=${name}]`)

test('dialogs, menus and the sidebar have their stated measures', async ({ page }) => {
  await page.goto('/admin/locations')
  await expect(page.locator('main h1')).toBeVisible()
  const fading = page.locator('main > div > div > *').first()
  await expect(fading).toHaveCSS('animation-duration', '0.15s')

  await button(page, 'User menu').click()
  const { y, height } = await boxOf(button(page, 'User menu'))
  await expect
    .poll(async () => (await boxOf(page.getByRole('menu'))).y)
    .toBe(Math.round(y + height + 4))
  await page.keyboard.press('Escape')

  await page.evaluate(
    `void ${KIT}.confirm({ title: 'Sure?', message: 'Really.', verb: 'Yes', typedName: 'web' })`,
  )
  const dialog = part(page, 'dialog', 'content')
  await expect(dialog).toHaveCSS('width', '512px')
  await expect(dialog).toHaveCSS('animation-duration', '0.3s')
  await expect(dialog.locator('header + div')).toHaveCSS('max-height', `${0.6 * 800}px`)
  await expect(part(page, 'dialog', 'backdrop')).toHaveCSS('animation-duration', '0.5s')
  await expect(part(page, 'dialog', 'positioner')).toHaveCSS('z-index', '3000')
  const leaving = await dialog.evaluateHandle((element) => ({
    duration: new Promise((resolve) =>
      element.addEventListener('animationstart', () => {
        if (element.dataset.state === 'closed') resolve(getComputedStyle(element).animationDuration)
      }),
    ),
  }))
  await button(dialog, 'Cancel').click()
  expect(await leaving.evaluate(({ duration }) => duration)).toBe('0.2s')

  await page.setViewportSize({ width: 768, height: 800 })
  await expect(sidebar(page)).toBeVisible()
  await page.setViewportSize({ width: 767, height: 800 })
  await expect(sidebar(page)).toBeHidden()
  await button(page, 'Toggle sidebar').click()
  await expect(page.getByRole('dialog', { name: 'Navigation' })).toHaveCSS('width', '288px')
})

test('three toasts show at once, for four seconds, and a loading one stays', async ({ page }) => {
  await page.clock.install()
  await page.goto('/admin/locations')
  await expect(page.locator('main h1')).toBeVisible()
  await page.evaluate(`${KIT}.toast.loading('Working')`)
  const toasts = part(page, 'toast', 'root')
  await expect(toasts).toHaveCSS('width', '356px')
  await expect(toasts.locator('[data-tone] > span')).toHaveCSS('animation-duration', '1s')
  await page.clock.pauseAt(Date.now() + 60_000)

  await page.evaluate(`for (const n of [1, 2, 3]) ${KIT}.toast.success('Done ' + n)`)
  await page.clock.runFor(100)
  await expect(toasts).toHaveText(['Done 2', 'Done 1', 'Working'])
  await page.clock.runFor(3800)
  await expect
    .poll(async () => {
      const [lower, upper] = [await boxOf(toasts.nth(0)), await boxOf(toasts.nth(1))]
      return Math.round(lower.y - upper.y - upper.height)
    })
    .toBe(14)
  await expect(toasts).toHaveText(['Done 2', 'Done 1', 'Working'])

  await page.clock.runFor(600)
  await page.clock.resume()
  await expect(toasts).toHaveText(['Done 3', 'Working'])
})

test('a toast waits while its tab is hidden', async ({ page }) => {
  await page.goto('/admin/locations')
  await expect(page.locator('main h1')).toBeVisible()
  await page.evaluate(`${KIT}.toast.success('Done', { duration: 60_000 })`)
  const toast = part(page, 'toast', 'root')
  await expect(toast).not.toHaveAttribute('data-paused')

  await page.evaluate(() => {
    Object.defineProperty(document, 'visibilityState', { value: 'hidden' })
    document.dispatchEvent(new Event('visibilitychange'))
  })
  await expect(toast).toHaveAttribute('data-paused')
})

test('a spinner fills the screen until the login page has loaded', async ({ newPage }) => {
  const page = await newPage()
  const asked = new Promise<Route>((resolve) => void page.route(/\/login\.[^/]*js/, resolve))
  await page.goto('/auth/login', { waitUntil: 'commit' })

  await expect(page.getByRole('status')).toHaveCSS('width', '1280px')
  await (await asked).continue()
  await expect(button(page, 'Sign in')).toBeVisible()
})

test('a user without a name has the Default Team', async ({ page }) => {
  await page.addInitScript(() => {
    document.addEventListener('readystatechange', () => {
      const element = document.getElementById('berth-boot')!
      const boot = JSON.parse(element.textContent)
      element.textContent = JSON.stringify({ ...boot, user: { ...boot.user, name: '' } })
    })
  })
  await page.route('**/api/client/account', () => {})
  await page.goto('/servers')

  await expect(button(page, 'Cloud Panel Default Team')).toBeVisible()
})

for (const [effectiveType, noticeMs] of [
  ['4g', 3000],
  ['2g', 5000],
] as const) {
  test(`on ${effectiveType}, a slow call shows the progress bar, then a notice`, async ({
    page,
  }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, 'connection', { value }), {
      effectiveType,
    })
    await page.clock.install()
    await page.goto('/admin/users')
    await follow(page, 'Locations')
    await expect(page.getByRole('table')).toContainText('demo')
    const bar = page.locator('[data-progress]')
    await expect(bar).toHaveCount(0)
    await page.clock.pauseAt(Date.now() + 10_000)

    const asked = new Promise<Route>(
      (resolve) => void page.route('**/api/admin/locations?*', resolve),
    )
    await page.getByRole('columnheader').getByRole('button').first().click()
    await page.clock.runFor(0)
    const held = await asked
    await page.clock.runFor(99)
    await expect(bar).toHaveCount(0)
    await page.clock.runFor(1)
    await expect(bar).toHaveCSS('width', `${0.3 * 1280}px`)
    await expect(bar).toHaveCSS('height', '2px')

    const notice = page.getByText('This is taking longer than usual.')
    await page.clock.runFor(noticeMs - 101)
    await expect(notice).toHaveCount(0)
    await page.clock.runFor(1)
    const lastDot = notice.locator('span > span').last()
    await expect(lastDot).toHaveCSS('animation-duration', '1.4s')
    await expect(lastDot).toHaveCSS('animation-delay', '0.4s')

    await held.continue()
    await expect(bar).toHaveCSS('width', '1280px')
    await page.clock.runFor(299)
    await expect(bar).toHaveCount(1)
    await page.clock.runFor(1)
    await expect(bar).toHaveCount(0)
  })
}

test("a proxy's page in place of a reply is named as such", async ({ page, consoleErrors }) => {
  consoleErrors.allow(502)
  await page.goto('/admin')
  const body = '<!doctype html><title>Gateway</title>'
  await page.route('**/api/admin/users*', (route) => route.fulfill({ status: 200, body }))
  await page.route('**/api/admin/nodes*', (route) => route.fulfill({ status: 502, body }))

  await follow(page, 'Users')
  await expect(page.getByRole('main')).toContainText(
    'Server returned HTML instead of JSON. Please try refreshing the page.',
  )
  await follow(page, 'Nodes')
  await expect(page.getByRole('main')).toContainText(
    'Server returned an unexpected response. Please try refreshing the page.',
  )
})

test('a fault in the shell itself gets a page of its own', async ({ page, consoleErrors }) => {
  consoleErrors.allow(/TypeError/)
  await page.route('**/api/branding', (route) => route.fulfill({ json: { data: null } }))
  await page.goto('/')

  await expect(page.getByRole('heading', { name: 'Unexpected Application Error!' })).toBeVisible()
})

test("a return to the tab or the network refetches a page's list, but no crumb and no branding", async ({
  page,
  admin,
}) => {
  const node = (await admin.call(listNodes, {})).data[0]!
  const list = `/api/admin/nodes/${node.id}/addresses`
  await page.clock.install()
  await page.goto(`/admin/nodes/${node.id}/addresses`)
  await expect(page.getByRole('navigation', { name: 'Breadcrumbs' })).toContainText(node.name)
  await expect(page.getByRole('table')).toContainText('192.0.2.')
  await expect(page.locator('[data-progress]')).toHaveCount(0)

  const asked: string[] = []
  page.on('request', (request) => {
    // What the event stream prompts is another matter.
    if (!request.headers()['x-berth-background']) asked.push(new URL(request.url()).pathname)
  })
  async function askedAfter(...events: string[]) {
    asked.length = 0
    // The stream's first catch-up can refresh the list just before, and a fresh one is not asked for.
    await expect(async () => {
      await page.clock.fastForward(6000)
      await page.evaluate(
        (names) => names.forEach((name) => dispatchEvent(new Event(name))),
        events,
      )
      await expect.poll(() => asked, { timeout: 1000 }).toContain(list)
    }).toPass()
    return asked
  }

  expect(await askedAfter('visibilitychange')).not.toContain('/api/branding')
  expect(asked).not.toContain(`/api/admin/nodes/${node.id}`)
  expect(await askedAfter('offline', 'online')).not.toContain(`/api/admin/nodes/${node.id}`)
})
