import { createLocation, listLocations } from '@berth/contracts'
import { ADMIN, type Api, expect, expectAccessible, signIn, unique } from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, confirm, field, fill, pickFromMenu, rowOf } from './support/screens.ts'

test.beforeEach(({ page }) => signIn(page, ADMIN))

async function stored(admin: Api, code: string) {
  return (await admin.call(listLocations, { query: { 'filter[short_code]': code } })).data
}

test('a location is created, edited and deleted, with the search kept behind its panel', async ({
  page,
  admin,
}) => {
  const code = unique('ams')
  const panel = page.getByRole('dialog')
  await page.goto(`/admin/locations?q=${code}`)
  await expect(page.getByRole('heading', { name: 'No results' })).toBeVisible()

  await page.getByRole('link', { name: 'Create location' }).click()
  await fill(panel, { 'Short code': ` ${code} `, Description: '<b>Amsterdam</b>' })
  await expectAccessible(page)
  await button(panel, 'Create location').click()
  await expect(rowOf(page, code)).toContainText('<b>Amsterdam</b>')
  await expect(page).toHaveURL(`/admin/locations?q=${code}`)
  const [created] = await stored(admin, code)
  expect(created).toMatchObject({ short_code: code, description: '<b>Amsterdam</b>' })

  await page.getByRole('link', { name: code }).click()
  await expect(page).toHaveURL(`/admin/locations/${created?.id}?q=${code}`)
  await page.reload()
  await expect(field(panel, 'Short code')).toHaveValue(code)
  await field(panel, 'Description').clear()
  await button(panel, 'Save changes').click()
  await expect(rowOf(page, code)).not.toContainText('Amsterdam')
  expect(await stored(admin, code)).toMatchObject([{ description: null }])
  await expectAccessible(page)

  await pickFromMenu(page, `Actions for ${code}`, 'Delete')
  await confirm(page, 'Delete location')
  await expect(page.getByRole('heading', { name: 'No results' })).toBeVisible()
  expect(await stored(admin, code)).toEqual([])
})

test('a code that is taken is refused on its field, and what was typed stays', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const code = unique('fra')
  await admin.call(createLocation, { body: { short_code: code } })
  await page.goto('/admin/locations/new')

  await fill(page, { 'Short code': code, Description: 'Frankfurt' })
  await button(page, 'Create location').click()

  await expect(field(page, 'Short code')).toHaveAccessibleDescription(
    'Another location has this code.',
  )
  await expect(field(page, 'Short code')).toBeFocused()
  await expect(field(page, 'Description')).toHaveValue('Frankfurt')
  expect(await stored(admin, code)).toMatchObject([{ description: null }])
})

test('a location with a node stays, and the refusal names the node', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { node },
}) => {
  consoleErrors.allow(409)
  const code = node.location_short_code
  await page.goto(`/admin/locations?q=${code}`)

  await pickFromMenu(page, `Actions for ${code}`, 'Delete')
  await confirm(page, 'Delete location')

  await expect(page.getByRole('alertdialog').getByRole('alert')).toContainText(node.name)
  expect(await stored(admin, code)).toMatchObject([{ nodes_count: 1 }])

  await button(page, 'Cancel').click()
  await page.getByRole('link', { name: `1 node in ${code}` }).click()
  await expect(page.getByRole('table', { name: 'Nodes' }).getByRole('row')).toHaveText([
    /Name/,
    new RegExp(node.name),
  ])
})

test('a link to a location that does not exist says so and shows the list', async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(404)
  await page.goto('/admin/locations/999999')

  await expect(page).toHaveURL('/admin/locations')
  await expect(page.getByRole('region', { name: 'Notifications' })).toContainText('location')
})
