import { createLocation } from '@berth/contracts'
import type { Page, Route } from '@playwright/test'
import { ADMIN, addUser, expect, expectAccessible, signIn, test, unique } from './support/index.ts'
import { button, field, follow, statusOf } from './support/screens.ts'

const OVERLAYS = /\/overlays\.[^/]*js/

// Focus and dismissal must also work while a layer is still sliding in or out.
test.use({ contextOptions: { reducedMotion: 'no-preference' } })

test.beforeEach(async ({ page }) => {
  await signIn(page, ADMIN)
})

const locationPanel = (page: Page) => page.getByRole('dialog', { name: /location$/ })
const shortCode = (page: Page) => page.getByRole('textbox', { name: 'Short code' })
const question = (page: Page) => page.getByRole('alertdialog')

async function openNewLocation(page: Page) {
  await page.goto('/admin/locations')
  await page.getByRole('link', { name: 'Create location' }).click()
  await expect(shortCode(page)).toBeFocused()
}

test.describe('a select inside a side panel', () => {
  test('is worked by keyboard, and Escape closes one layer at a time', async ({ page }) => {
    await page.goto('/admin/ipam/new')
    const panel = page.getByRole('dialog', { name: 'Create pool' })
    const nodes = page.getByRole('combobox', { name: 'Nodes' })
    const search = page.getByRole('searchbox', { name: 'Search options' })
    await expect(panel.getByRole('textbox', { name: 'Name' })).toBeFocused()

    await nodes.press('ArrowDown')
    await expect(search).toBeFocused()
    await page.keyboard.type('no such node')
    await expect(search).toHaveValue('no such node')
    await expect(page.getByText('No options found')).toBeVisible()
    await search.fill('SIMUL')
    await expect(page.getByRole('option').first()).toContainText(/simul/i)
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await expect(nodes).toContainText(/simul/i)

    await page.keyboard.press('Escape')
    await expect(search).toBeHidden()
    await expect(nodes).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(button(page, 'Keep editing')).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(question(page)).toBeHidden()
    await expect(panel).toBeVisible()
    await expect(nodes).toBeFocused()
  })

  test('takes a click without closing the panel', async ({ page }) => {
    await page.goto('/admin/ipam/new')
    await page.getByRole('combobox', { name: 'Nodes' }).click()
    await page.getByRole('option').first().click()
    await expect(page.getByRole('option', { selected: true })).toHaveCount(1)
    await page.getByRole('heading', { name: 'Create pool' }).click()
    await expect(page.getByRole('listbox')).toBeHidden()
    await expect(page.getByRole('dialog', { name: 'Create pool' })).toBeVisible()
  })
})

test('Enter straight after typing never picks an option from before the search', async ({
  page,
  admin,
}) => {
  const { name } = await addUser(admin, { name: unique('zz') })
  await page.goto('/admin/servers/new')
  const owner = page.getByRole('combobox', { name: 'Owner' })
  const search = page.getByRole('searchbox', { name: 'Search options' })
  const options = page.getByRole('listbox').getByRole('option')
  await owner.click()
  await expect(options.first()).toBeVisible()
  await search.fill('nobody is called this')
  await search.press('Enter')
  await expect(page.getByText('No options found')).toBeVisible()
  await search.fill(name)
  await expect(options).toHaveCount(1)
  await search.press('Enter')
  await expect(owner).toHaveText(name)
})

test('a size field follows a typed unit, and says when its text is no size', async ({ page }) => {
  await page.goto('/admin/servers/new')
  const memory = page.getByRole('textbox', { name: 'Memory', exact: true })
  await memory.fill('lots')
  await memory.press('Enter')
  await expect(memory).toHaveAccessibleDescription('Must be a size, such as 2 or 1.5.')
  await expect(memory).toHaveValue('lots')
  await memory.fill('8 mb')
  await expect(page.getByRole('combobox', { name: 'Unit of Memory' })).toHaveValue('MiB')
  await expect(memory).toHaveAccessibleDescription('Must be at least 16 MiB.')
})

test('a generated password can be copied without the clipboard API', async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'clipboard'))
  await page.goto('/admin/users/new')
  await button(page, 'Generate').click()
  const password = await page.getByLabel('Password', { exact: true }).inputValue()
  expect(password).toHaveLength(20)
  await button(page, 'Copy').click()
  await expect(button(page, 'Copy')).toHaveText('Copied')
  const name = page.getByRole('textbox', { name: 'Name' })
  await name.press('ControlOrMeta+V')
  await expect(name).toHaveValue(password)
})

test.describe('a side-panel form', () => {
  test('closes at once when untouched, and returns focus to its link', async ({ page }) => {
    await openNewLocation(page)
    await page.keyboard.press('Escape')
    await expect(page).toHaveURL('/admin/locations')
    await expect(page.getByRole('link', { name: 'Create location' })).toBeFocused()
  })

  test('asks before Cancel or Back drops what was typed', async ({ page }) => {
    await openNewLocation(page)
    await shortCode(page).fill('half-typed')
    await button(page, 'Cancel').click()
    await button(page, 'Keep editing').click()
    await expect(shortCode(page)).toHaveValue('half-typed')

    await page.evaluate(() => history.back())
    await button(page, 'Discard changes').click()
    await expect(locationPanel(page)).toBeHidden()
    await expect(page).toHaveURL('/admin/locations')
    await page.getByRole('link', { name: 'Create location' }).click()
    await expect(shortCode(page)).toHaveValue('')
  })

  test("puts the API's refusal on its field until that is edited", async ({
    page,
    admin,
    consoleErrors,
  }) => {
    consoleErrors.allow(422)
    const taken = unique('taken')
    await admin.call(createLocation, { body: { short_code: taken } })
    await openNewLocation(page)
    await shortCode(page).fill(taken)
    await button(page, 'Create location').click()
    await expect(shortCode(page)).toHaveAttribute('aria-invalid', 'true')
    await expect(shortCode(page)).toBeFocused()
    await expect(shortCode(page)).toHaveValue(taken)
    await expectAccessible(page)
    await page.keyboard.type('2')
    await expect(shortCode(page)).toHaveAttribute('aria-invalid', 'false')
  })

  test('is sent once however often Enter is pressed, and shows a failure on top', async ({
    page,
    consoleErrors,
  }) => {
    consoleErrors.allow(/ERR_FAILED/)
    await openNewLocation(page)
    const held: Route[] = []
    await page.route('**/api/admin/locations', (route) =>
      route.request().method() === 'POST' ? void held.push(route) : route.fallback(),
    )
    await shortCode(page).fill('lost')
    await page.keyboard.press('Enter')
    await page.keyboard.press('Enter')
    await expect(button(page, 'Create location')).toHaveAttribute('aria-busy', 'true')
    await expect.poll(() => held.length).toBe(1)
    await held[0]?.abort()
    await expect(locationPanel(page).getByRole('alert')).toBeVisible()
    await expect(shortCode(page)).toHaveValue('lost')
    expect(held).toHaveLength(1)
  })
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
    await expect(question(page)).toContainText(name)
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
