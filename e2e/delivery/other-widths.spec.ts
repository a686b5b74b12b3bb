import { signIn } from '../support/index.ts'
import { HeldNetwork, PHONE } from './held-network.ts'
import { addressOf, pageGroups, test } from './sample-pages.ts'

test.describe.configure({ mode: 'parallel' })
test.use({ locale: 'de-DE' })

for (const { title, user, pages } of pageGroups()) {
  test(`${title} hold still when opened on a phone, and when reached on a desktop`, async ({
    page,
    samples,
  }) => {
    const desktop = page.viewportSize()!
    const network = await HeldNetwork.of(page)
    await signIn(page, user(samples))

    await page.setViewportSize(PHONE)
    for (const { path } of pages) await network.expectWholeInTwoTrips(addressOf(path, samples))
    await page.setViewportSize(desktop)
    await network.expectSteadyTour()
  })
}
