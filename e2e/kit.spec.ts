import { createLocation } from '@berth/contracts'
import type { Page, Route } from '@playwright/test'
import { ADMIN, addUser, expect, expectAccessible, signIn, test, unique } from './support/index.ts'
import { locationPanel, openNewLocation, shortCode } from './support/location-panel.ts'
import { button, field, follow, statusOf } from './support/screens.ts'

const OVERLAYS = /\/overlays\.[^/]*js/

// Focus and dismissal must also work while a layer is still sliding in or out.
test.use({ contextOptions: { reducedMotion: 'no-preference' } })

test.beforeEach(async ({ page }) => {
  await signIn(page, ADMIN)
})

test.describe('a row menu', () => {
  let name: string
  const trigger = (page: Page) => button(page, `Actions for ${name}`)

  test.beforeEach(async ({ admin }) => {
    name = unique('menu')
    await admin.call(createLocation, { body: { short_code: name } })
  })

  test('follows a link by keyboard without reloading the page', async ({ page }) => {
    await page.goto(`/admin/locations?q=${name}`)
    const loadedAt = await page.evaluate(() => performance.timeOrigin)
    await trigger(page).press('Enter')
    await expect(page.getByRole('menu')).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(shortCode(page)).toHaveValue(name)
    expect(await page.evaluate(() => performance.timeOrigin)).toBe(loadedAt)
  })

  test('gets focus back from the confirmation that it opened', async ({ page }) => {
    await page.goto(`/admin/locations?q=${name}`)
    await trigger(page).press('ArrowUp')
    await expect(page.getByRole('menu')).toBeFocused()
    await page.keyboard.press('Home')
    await page.keyboard.type('de')
    await expect(page.getByRole('menuitem', { name: 'Delete' })).toHaveAttribute('data-highlighted')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('alertdialog')).toContainText(name)
    await expect(button(page, 'Cancel')).toBeFocused()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
    await expect(trigger(page)).toBeFocused()
  })

  test('opens for a click made before its code has arrived', async ({ page }) => {
    let release = () => {}
    const released = new Promise<void>((resolve) => (release = resolve))
    await page.route(OVERLAYS, (route) => released.then(() => route.continue()))
    await page.goto(`/admin/locations?q=${name}`, { waitUntil: 'commit' })
    await trigger(page).click()
    await expect(trigger(page)).toHaveAttribute('aria-expanded', 'true')
    await expect(page.getByRole('menu')).toBeHidden()
    release()
    await expect(page.getByRole('menu')).toBeFocused()
  })

  test('says so when its code cannot load, and works on the next click', async ({
    page,
    consoleErrors,
  }) => {
    consoleErrors.allow(OVERLAYS)
    await page.route(OVERLAYS, (route) => route.abort())
    await page.goto(`/admin/locations?q=${name}`)
    await trigger(page).click()
    const notice = page.getByText('Part of the panel did not load')
    await expect(notice).toBeVisible()
    await expect(trigger(page)).toHaveAttribute('aria-expanded', 'false')

    await page.unroute(OVERLAYS)
    await trigger(page).click()
    await expect(page.getByRole('menuitem', { name: 'Edit' })).toBeVisible()
    await expect(notice).toBeHidden()
  })
})

test.describe('a toast', () => {
  async function raiseToast(page: Page) {
    const name = unique('toast')
    await openNewLocation(page)
    await shortCode(page).fill(name)
    await page.keyboard.press('Enter')
    const toast = statusOf(page, name)
    await expect(locationPanel(page)).toBeHidden()
    await expect(toast).toBeVisible()
    return toast
  }

  test('stays under the pointer, and leaves by itself afterwards', async ({ page }) => {
    await page.clock.install()
    const toast = await raiseToast(page)
    await toast.hover()
    await expect(toast).toHaveAttribute('data-paused')
    await page.clock.runFor(10_000)
    await expect(toast).toBeVisible()
    await page.mouse.move(0, 0)
    await expect(toast).not.toHaveAttribute('data-paused')
    await page.clock.runFor(4500)
    await expect(toast).toBeHidden()
  })

  test('lies beneath an open menu', async ({ page }) => {
    const toast = await raiseToast(page)
    await toast.hover()
    await page
      .getByRole('button', { name: /^Actions for/ })
      .first()
      .press('Enter')
    await expect(page.getByRole('menu')).toBeFocused()
    const layerAround = (element: Element) =>
      Number(getComputedStyle(element.parentElement!).zIndex)
    expect(await page.getByRole('menu').evaluate(layerAround)).toBeGreaterThan(
      await toast.evaluate(layerAround),
    )
  })

  test('is dismissed by a swipe', async ({ page }) => {
    const toast = await raiseToast(page)
    await toast.hover({ position: { x: 60, y: 20 } })
    const { x, y } = (await toast.boundingBox())!
    await page.mouse.down()
    await page.mouse.move(x + 120, y + 20, { steps: 4 })
    await page.mouse.up()
    // The pointer is still over it, so its own timer cannot be the cause.
    await expect(toast).toBeHidden()
  })
})

test.describe('a list', () => {
  test('keeps its search and order in the address', async ({ page, admin }) => {
    const prefix = unique('listed')
    for (const letter of 'ab') await addUser(admin, { name: `${prefix}-${letter}` })
    await page.goto('/admin/users')
    const search = page.getByRole('searchbox', { name: 'Search users' })
    const names = page.getByRole('table').getByRole('link', { name: prefix })
    await search.fill(` ${prefix} `)
    await expect(page.getByText('1–2 of 2')).toBeVisible()
    await button(page, 'Name').click()
    await expect(page).toHaveURL(/sort=name/)
    await button(page, 'Name').click()
    await expect(page).toHaveURL(`/admin/users?q=${prefix}&sort=-name`)

    await page.reload()
    await expect(search).toHaveValue(prefix)
    await expect(names).toHaveText([`${prefix}-b`, `${prefix}-a`])

    await search.fill('nobody is called this')
    await button(page, 'Clear filters').click()
    await expect(search).toHaveValue('')
    await expect(page).toHaveURL('/admin/users')
  })

  test('pages by the reply, steps back from past the end, and is offered in a select', async ({
    page,
    startPanel,
  }) => {
    const { panel, admin } = await startPanel({ demo: false })
    for (let count = 1; count <= 51; count++) {
      await admin.call(createLocation, { body: { short_code: `paged-${count}` } })
    }
    await signIn(page, ADMIN, panel.url)
    await page.goto(`${panel.url}/admin/locations?q=paged&page=9`)
    await expect(page.getByText('51–51 of 51')).toBeVisible()
    await expect(page).toHaveURL(/page=2$/)

    await expect(button(page, 'Next page')).toHaveAccessibleDescription('This is the last page.')
    await expect(button(page, 'Next page')).toBeDisabled()
    await button(page, 'Previous page').click()
    await expect(page.getByText('1–50 of 51')).toBeVisible()
    await field(page, 'Page').fill('7')
    await page.keyboard.press('Enter')
    await expect(field(page, 'Page')).toHaveValue('2')
    await button(page, 'First page').click()
    await expect(page.getByText('1–50 of 51')).toBeVisible()

    const searches: Route[] = []
    await page.route(/\/locations\?.*paged-9/, (route) => void searches.push(route))
    await follow(page, 'Nodes')
    await page.getByRole('combobox', { name: 'Location' }).click()
    await expect(page.getByText('1 more. Type to narrow the list.')).toBeVisible()
    // The last location is beyond the first page. Until it is found, the list holds still.
    await page.getByRole('searchbox', { name: 'Search options' }).fill('paged-9')
    await expect.poll(() => searches.length).toBe(1)
    await expect(page.getByRole('option', { disabled: true })).toHaveCount(50)
    await searches[0]?.continue()
    await page.getByRole('option', { name: 'paged-9' }).click()
    await page.reload()
    await expect(page.getByRole('combobox', { name: 'Location' })).toHaveText('paged-9')
  })
})
