import { expect, expectAccessible, expectUsableAnywhere, signIn } from '../support/index.ts'
import { watchRequests } from '../support/requests.ts'
import { HeldNetwork, PHONE } from './held-network.ts'
import { addressOf, pageGroups, test } from './sample-pages.ts'

test.describe.configure({ mode: 'parallel' })

for (const { title, user, pages } of pageGroups()) {
  test(`${title} open at once and hold still, under the strict policy, with no error`, async ({
    page,
    samples,
  }) => {
    test.slow()
    const settled = watchRequests(page)
    const network = await HeldNetwork.of(page)
    await signIn(page, user(samples))

    for (const { path, redirect } of pages) {
      await test.step(path, async () => {
        const response = await network.expectWholeInTwoTrips(addressOf(path, samples))
        const policy = response.headers()['content-security-policy']
        expect(policy?.split('; ')).toEqual(
          expect.arrayContaining(["default-src 'none'", "script-src 'self'"]),
        )
        expect(policy).not.toContain('unsafe')
        // The page that it leads to has a turn of its own.
        if (redirect) return expect(page).toHaveURL(addressOf(redirect, samples))

        await network.open()
        await settled()
        // A page that finds nothing to show may leave for its list.
        await expect(page).toHaveURL(addressOf(path, samples))
        await expect(page.getByText(/^(Something went wrong|404)$/)).toHaveCount(0)
        await expectUsableAnywhere(page)
      })
    }

    await page.setViewportSize(PHONE)
    await network.expectSteadyTour()
  })
}

test('the policy blocks an inline script, and the guard reports it', async ({
  page,
  consoleErrors,
}) => {
  await page.goto('/')
  await expect(page.getByLabel('Password', { exact: true })).toBeVisible()
  expect(consoleErrors.unexpected()).toEqual([])

  await page.evaluate(() => {
    const script = document.createElement('script')
    script.textContent = 'document.title = "It ran"'
    document.head.append(script)
  })

  await expect.poll(() => consoleErrors.unexpected().join()).toContain('CSP violation: script-src')
  await expect(page).not.toHaveTitle('It ran')
  consoleErrors.allow(/CSP violation|Content Security Policy/)
})

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the documentation is readable on a phone in ${colorScheme}`, async ({ newPage }) => {
    const page = await newPage({ colorScheme, viewport: { width: 375, height: 700 } })
    await page.goto('/docs')

    await expectAccessible(page)

    for (const name of ['Remotes', 'API reference']) {
      await page.getByRole('link', { name, exact: true }).click()
      await expect(page.getByRole('heading', { name, level: 1 })).toBeVisible()
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
      await expectAccessible(page)
    }
  })
}
