import type { Route } from '@playwright/test'
import { ADMIN, expect, signIn } from '../support/index.ts'
import { HeldNetwork, PHONE } from './held-network.ts'
import { addressOf, test } from './sample-pages.ts'

const SEARCHES = [
  '/servers/:server?timeframe=day',
  '/admin/users?q=example&sort=-name&page=1',
  '/admin/nodes?location_id=:location&sort=name',
  '/admin/servers?node_id=:node&user_id=:user&address_pool_id=:pool&sort=-name',
  '/admin/operations?server=:server&kind=install',
  '/admin/ipam/:pool/addresses?type=ipv4&state=free&page=2',
]

test('in German on a phone, a link with a search string takes two round trips', async ({
  newPage,
  samples,
}) => {
  const page = await newPage({ locale: 'de-DE', viewport: PHONE })
  const network = await HeldNetwork.of(page)

  for (const address of ['/auth/login', '/auth/forgot-password', '/admin/nodes']) {
    await network.expectWholeInTwoTrips(address)
  }
  await expect(page.getByRole('button', { name: 'Anmelden' })).toBeVisible()
  await signIn(page, ADMIN)
  for (const path of SEARCHES) await network.expectWholeInTwoTrips(addressOf(path, samples))
})

test('a page holds still when its replies were too slow for the document', async ({ page }) => {
  await page.addInitScript(() => {
    document.addEventListener('readystatechange', () => {
      const element = document.getElementById('berth-boot')!
      const boot = JSON.parse(element.textContent)
      element.textContent = JSON.stringify({ ...boot, replies: {}, hasLateReplies: true })
    })
  })
  await HeldNetwork.of(page)
  await signIn(page, ADMIN)
  const asked = page.waitForRequest('/api/admin/overview')
  await page.goto('/admin', { waitUntil: 'commit' })

  expect(await page.evaluate(() => probe.firstSight(false))).toMatchObject({ waiting: undefined })
  await asked
  expect(await page.evaluate(() => probe.trickle())).toEqual([])
})

test('text keeps its place when the fonts come late, and has them when they do not', async ({
  newPage,
}) => {
  const page = await newPage({})
  await HeldNetwork.of(page)
  await signIn(page, ADMIN)
  const fonts: Route[] = []
  const heading = page.getByRole('heading', { name: 'Nodes', level: 1 })
  const textWidth = () =>
    heading.evaluate((element) => {
      const range = document.createRange()
      range.selectNodeContents(element)
      return range.getBoundingClientRect().width
    })

  await page.route('**/*.woff2', (route) => void fonts.push(route))
  await page.goto('/admin/nodes', { waitUntil: 'commit' })
  await expect(heading).toBeVisible()
  await page.evaluate(() => probe.trickle())
  const inFallback = await textWidth()
  expect(fonts).toHaveLength(2)
  await Promise.all(fonts.map((route) => route.continue()))
  await Promise.all(fonts.map(async (route) => (await route.request().response())?.finished()))
  await page.evaluate(() => document.fonts.ready)
  expect(await page.evaluate(() => probe.trickle())).toEqual([])
  expect(await textWidth()).toBe(inFallback)

  await page.unrouteAll()
  // Routing kept them out of the cache, so on a busy machine they can be late once more.
  await expect(async () => {
    await page.reload()
    expect(await textWidth()).not.toBe(inFallback)
  }).toPass({ timeout: 30_000 })
})

test('a page that was visited hours ago still shows at once', async ({ page }) => {
  await page.clock.install()
  await signIn(page, ADMIN)
  await page.goto('/admin/users')
  await page.getByRole('link', { name: 'Locations' }).click()
  await expect(page.getByRole('heading', { name: 'Locations' })).toBeVisible()

  await page.route('/api/**', () => {})
  await page.clock.fastForward('04:00:00')
  await page.goBack()
  await expect(page.getByRole('table')).toContainText(ADMIN.email)
})
