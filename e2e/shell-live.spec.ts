import { createLocation } from '@berth/contracts'
import type { BrowserContext, Page } from '@playwright/test'
import { ADMIN, addUser, type Api, expect, signIn, test, unique } from './support/index.ts'

const STREAM = '/api/client/events'

function countStreams(context: BrowserContext) {
  const streams = { opened: 0 }
  context.on('request', (request) => {
    if (request.url().endsWith(STREAM)) streams.opened++
  })
  return streams
}

/** Waits for the catch-up fetch, so that what follows can arrive only through the stream. */
async function openLocations(page: Page) {
  const caughtUp = page.waitForResponse(/\/api\/client\/account$/)
  await page.goto('/admin/locations')
  expect((await caughtUp).request().headers()['x-berth-background']).toBe('1')
}

async function expectNewLocationOn(pages: Page[], admin: Api) {
  const short_code = unique('loc')
  await admin.call(createLocation, { body: { short_code } })
  for (const page of pages) await expect(page.getByRole('table')).toContainText(short_code)
}

test('two tabs share one stream, and the second takes it over', async ({
  page,
  context,
  admin,
}) => {
  const streams = countStreams(context)
  await signIn(page, ADMIN)
  const second = await context.newPage()
  await openLocations(page)
  await openLocations(second)
  await expectNewLocationOn([page, second], admin)
  expect(streams.opened).toBe(1)

  const takenOver = second.waitForResponse(STREAM)
  await page.close()
  await takenOver
  await expectNewLocationOn([second], admin)
  expect(streams.opened).toBe(2)
})

test('without Web Locks, each tab has a stream of its own', async ({ page, context, admin }) => {
  await context.addInitScript('delete Navigator.prototype.locks')
  const streams = countStreams(context)
  await signIn(page, ADMIN)
  const second = await context.newPage()
  await openLocations(page)
  await openLocations(second)
  await expectNewLocationOn([page, second], admin)
  expect(streams.opened).toBe(2)
})

test('while the stream is refused, the page polls', async ({ page, admin, consoleErrors }) => {
  consoleErrors.allow(429)
  await page.clock.install()
  await page.route(STREAM, (route) => route.fulfill({ status: 429 }))
  await signIn(page, ADMIN)
  const refused = page.waitForResponse(STREAM)
  await page.goto('/admin/locations')
  await refused
  const short_code = unique('loc')
  await admin.call(createLocation, { body: { short_code } })
  await page.clock.fastForward(30_000)
  await expect(page.getByRole('table')).toContainText(short_code)
})

test('an open page carries on after the panel restarts', async ({
  page,
  panel,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(503, /net::ERR_/)
  await signIn(page, ADMIN)
  await openLocations(page)
  await panel.restart()
  await expectNewLocationOn([page], admin)
})

test("a deleted item's page does not ask for it again while the next page loads", async ({
  page,
  admin,
}) => {
  const user = await addUser(admin)
  await signIn(page, ADMIN)
  const caughtUp = page.waitForResponse(`/api/admin/users/${user.id}`)
  await page.goto(`/admin/users/${user.id}/settings/general`)
  await caughtUp
  const slowNotice = page.getByText('This is taking longer than usual.')
  let isSlow = true
  await page.route('/remotes/admin/**', async (route) => {
    if (isSlow) await slowNotice.waitFor()
    isSlow = false
    await route.continue()
  })
  const refused: string[] = []
  page.on('response', (response) => response.ok() || refused.push(response.url()))

  await page.getByRole('button', { name: 'Delete user' }).click()
  await page
    .getByRole('alertdialog')
    .getByRole('button', { name: /^Delete/ })
    .click()
  await expect(page.getByRole('table')).toContainText(ADMIN.email)
  expect({ isSlow, refused }).toEqual({ isSlow: false, refused: [] })
})
