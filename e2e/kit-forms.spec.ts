import { createLocation } from '@berth/contracts'
import type { Route } from '@playwright/test'
import { ADMIN, addUser, expect, expectAccessible, signIn, test, unique } from './support/index.ts'
import { locationPanel, openNewLocation, shortCode } from './support/location-panel.ts'
import { button } from './support/screens.ts'

// Focus and dismissal must also work while a layer is still sliding in or out.
test.use({ contextOptions: { reducedMotion: 'no-preference' } })

test.beforeEach(async ({ page }) => {
  await signIn(page, ADMIN)
})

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
    await expect(page.getByRole('alertdialog')).toBeHidden()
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
