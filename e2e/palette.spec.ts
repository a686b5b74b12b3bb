import { listUsers } from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  expect,
  expectUsableAnywhere,
  signIn,
  test,
  unique,
} from './support/index.ts'
import { button, rowOf } from './support/screens.ts'

const box = (page: Page) => page.getByRole('combobox', { name: 'Search' })
const optionsIn = (page: Page, group: string) =>
  page.getByRole('group', { name: group, exact: true }).getByRole('option')

async function look(page: Page, text: string) {
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expect(page.locator('main h1')).toBeVisible()
  await page.keyboard.press('Control+k')
  await expect(box(page)).toBeFocused()
  await page.keyboard.type(text)
}

test('an admin finds what each remote holds, by keyboard alone', async ({ page, admin }) => {
  const owner = await addUser(admin, { name: unique('<b>Ada</b> & Co') })
  const server = await addInstalledServer(admin, owner)
  await signIn(page, ADMIN)
  await page.goto('/')

  // Enter comes before the search has answered.
  await look(page, `${server.name.toUpperCase()}\n`)
  await expect(page).toHaveURL(`/admin/servers/${server.id}`)

  await look(page, ` ${owner.email} `)
  await expect(optionsIn(page, 'Users')).toHaveText([`${owner.name} ${owner.email}`])
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(`/admin/users/${owner.id}`)

  const { address } = server.limits.addresses.ipv4[0]!
  await look(page, address)
  await expect(optionsIn(page, 'All servers')).toContainText([server.name])
  await expect(optionsIn(page, 'Addresses').first()).toContainText(address)
  await expectUsableAnywhere(page)
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('row', { name: address }).first()).toContainText(server.name)

  await look(page, 'simulated\n')
  await expect(page).toHaveURL(`/admin/nodes/${server.node_id}`)
  await look(page, 'iso add\n')
  await expect(page).toHaveURL(`/admin/nodes/${server.node_id}/isos/new`)
})

test('more matches than fit lead to their list, and a failed search spares the rest', async ({
  page,
  admin,
  consoleErrors,
}) => {
  const family = unique('family')
  for (let n = 0; n < 6; n++) await addUser(admin, { name: `${family} ${n}` })
  await signIn(page, ADMIN)
  await page.goto('/admin/locations')
  consoleErrors.allow(503)
  await page.route('**/api/admin/nodes?*', (route) => route.fulfill({ status: 503, json: {} }))

  await look(page, family)
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('Could not search Nodes')
  await expect(optionsIn(page, 'Users')).toHaveCount(6)
  await page.getByRole('option', { name: 'Show all 6' }).click()

  await expect(page).toHaveURL(`/admin/users?q=${family}`)
  await expect(rowOf(page, family)).toHaveCount(6)
})

test("a customer's palette holds only their own, and returns the focus", async ({
  page,
  admin,
}) => {
  const customer = await addUser(admin)
  await signIn(page, customer)
  const asked: string[] = []
  page.on('request', (request) => asked.push(new URL(request.url()).pathname))
  await page.goto('/servers')

  await button(page, 'Search').press('Enter')
  await expect(optionsIn(page, 'Pages')).toContainText(['Dashboard', 'Servers'])
  await expect(page.getByRole('option', { name: /admin|node/i })).toHaveCount(0)
  await box(page).fill(ADMIN.email)
  await expect(page.getByText(`Nothing matches “${ADMIN.email}”.`)).toBeVisible()
  expect(asked).toContain('/api/client/servers')
  expect(asked).not.toContain(listUsers.path)
  await page.keyboard.press('Escape')
  await expect(button(page, 'Search')).toBeFocused()

  await look(page, 'dark\n')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
})
