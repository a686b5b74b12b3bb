import {
  createCoterm,
  deleteCoterm,
  listAddressPools,
  listLocations,
  listNodes,
} from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  addServer,
  addUser,
  ADMIN,
  expect,
  expectAccessible,
  signIn,
  test,
  unique,
} from './support/index.ts'
import { button, sidebar, sidebarLink } from './support/screens.ts'

const group = (page: Page, name: string) => page.getByRole('list', { name }).getByRole('link')
const crumbs = (page: Page) =>
  // An open side panel hides the page behind it from roles.
  page.getByLabel('Breadcrumbs').locator('li')

const PROJECT_LINKS = ['Documentation', 'API reference', 'Community']

test('an admin moves through the user, admin and node sidebars', async ({ page, admin }) => {
  const node = (await admin.call(listNodes, {})).data[0]!
  await signIn(page, ADMIN)
  await page.goto('/')
  await expect(group(page, 'Server Management')).toHaveText([
    'Dashboard',
    'Servers',
    'Activity Log',
    'Settings',
  ])
  await expect(group(page, 'System')).toHaveText(['Admin', ...PROJECT_LINKS])
  await expect(sidebarLink(page, 'Community')).toHaveAttribute('target', '_blank')
  await expect(page.getByRole('contentinfo')).toHaveText(`© ${new Date().getFullYear()} Berth`)

  await sidebarLink(page, 'Admin').click()
  await expect(group(page, 'System')).toHaveText(['Exit Administration', ...PROJECT_LINKS])
  await expect(crumbs(page)).toHaveText(['Admin'])
  await expect(group(page, 'Server Management')).toHaveText([
    'Admin Dashboard',
    'Locations',
    'Nodes',
    'Servers',
    'Plans',
    'Operations',
    'Activity',
    'Users',
    'IPAM',
    'Coterms',
    'Tokens',
    'Webhooks',
    'Remotes',
    'Settings',
  ])
  await sidebarLink(page, 'Nodes').click()
  await expect(sidebarLink(page, 'Nodes')).toHaveAttribute('aria-current', 'page')
  await expect(sidebarLink(page, 'Admin Dashboard')).not.toHaveAttribute('aria-current')
  await expect(page.getByRole('main')).toBeFocused()

  await page.getByRole('main').getByRole('link', { name: node.name }).click()
  await expect(sidebar(page)).toContainText(node.name)
  await expect(group(page, 'Server Management')).toContainText([
    'Overview',
    'Servers',
    'ISOs',
    'Templates',
    'Addresses',
    'Settings',
  ])
  await sidebarLink(page, 'Addresses').click()
  await expect(crumbs(page)).toHaveText(['Admin', 'Nodes', node.name, 'Addresses'])
  await expectAccessible(page)

  await sidebarLink(page, 'Settings').click()
  await expect(sidebarLink(page, 'General')).toHaveAttribute('aria-current', 'page')
  await page.getByRole('button', { name: 'Pages under Settings' }).click()
  await expect(sidebarLink(page, 'General')).toHaveCount(0)
  await expect(sidebarLink(page, 'Settings')).toHaveAttribute('aria-current', 'page')

  await sidebarLink(page, 'Exit Administration').click()
  await expect(page).toHaveURL('/')
})

test("a server's sidebar and crumb name it, and fall back when it cannot be loaded", async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(404)
  const user = await addUser(admin)
  const server = await addServer(admin, user)
  await signIn(page, user)
  await page.goto(`/servers/${server.uuid_short}`)
  await expect(crumbs(page)).toHaveText(['Servers', server.name])
  await expect(sidebar(page)).toContainText(server.name)
  await expect(sidebarLink(page, 'Overview')).toHaveAttribute('aria-current', 'page')
  await expect(group(page, 'System')).toHaveText(['Dashboard', ...PROJECT_LINKS])

  await page.goto('/servers/0a1b2c3d-1111-4222-8333-444455556666')
  await expect(page.getByRole('main').getByRole('button')).toBeVisible()
  await expect(crumbs(page)).toHaveText(['Servers', 'Server 0a1b2c3d'])
  await sidebarLink(page, 'All servers').click()
  await expect(page).toHaveURL('/servers')
})

test("the admin's crumbs and browser titles name what a page is about", async ({ page, admin }) => {
  const user = await addUser(admin)
  const server = await addServer(admin, user)
  const location = (await admin.call(listLocations, {})).data[0]!
  const pool = (await admin.call(listAddressPools, { query: { 'filter[*]': 'Demo' } })).data[0]!
  const body = { name: unique('edge'), fqdn: 'localhost' }
  const { data: coterm } = await admin.call(createCoterm, { body })
  await signIn(page, ADMIN)

  for (const [path, title, trail] of [
    [`servers/${server.id}/settings`, server.name, ['Servers', server.name, 'Settings', 'General']],
    [`users/${user.id}/settings`, user.name, ['Users', user.name, 'Settings', 'General']],
    [`locations/${location.id}`, 'Edit location', ['Locations', location.short_code]],
    [`coterms/${coterm.id}`, 'Edit coterm', ['Coterms', coterm.name]],
    [`ipam/${pool.id}`, pool.name, ['IPAM', pool.name, 'Addresses']],
    ['tokens', 'Tokens', ['Tokens']],
    ['settings', 'Settings', ['Admin settings']],
  ] as const) {
    await page.goto(`/admin/${path}`)
    await expect(crumbs(page)).toHaveText(['Admin', ...trail])
    await expect(page).toHaveTitle(`${title} · Berth`)
  }
  await admin.call(deleteCoterm, { params: { coterm: coterm.id } })

  await page.goto(`/admin/ipam/${pool.id}/addresses?page=2`)
  await expect(page.getByText(/^51.100 of/)).toBeVisible()
})

test('an admin page says that its subject is missing, and asks for no id that cannot be one', async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(404)
  const heading = page.getByRole('heading', { level: 1 })
  const asked: string[] = []
  page.on('request', (request) => asked.push(new URL(request.url()).pathname))
  await signIn(page, ADMIN)

  for (const [path, trail] of [
    ['servers/0a1b2c3d', ['Servers', 'Server']],
    ['nodes/999999', ['Nodes', 'Node']],
    ['users/999999', ['Users', 'User']],
    ['ipam/999999', ['IPAM', 'Pool', 'Addresses']],
  ] as const) {
    await page.goto(`/admin/${path}`)
    await expect(heading).toHaveText('Something went wrong')
    await expect(page.getByRole('button', { name: 'Go Back' })).toBeVisible()
    await expect(crumbs(page)).toHaveText(['Admin', ...trail])
  }

  for (const path of ['users/1.5', 'ipam/1.5', 'nodes/1.5/addresses']) {
    await page.goto(`/admin/${path}`)
    await expect(heading).toHaveText('404')
  }
  for (const list of ['locations', 'coterms']) {
    await page.goto(`/admin/${list}/1.5`)
    await expect(page.getByText(/^There is no such/)).toBeVisible()
    await expect(page).toHaveURL(`/admin/${list}`)
  }
  expect(asked.filter((path) => path.startsWith('/api/') && path.includes('1.5'))).toEqual([])
})

test('the sidebar collapses to icons by its shortcut, and stays so', async ({ page, context }) => {
  await signIn(page, ADMIN)
  await page.goto('/servers')
  const width = async () => (await sidebar(page).boundingBox())?.width
  await expect.poll(width).toBe(256)
  await page.keyboard.press('ControlOrMeta+b')
  await expect.poll(width).toBe(48)
  const cookie = (await context.cookies()).find(({ name }) => name === 'sidebar_state')!
  expect(Math.round((cookie.expires - Date.now() / 1000) / 86_400)).toBe(7)

  await page.reload()
  await expect.poll(width).toBe(48)
  await sidebarLink(page, 'Activity Log').hover()
  await expect(page.getByRole('tooltip')).toHaveText('Activity Log')
  await page.getByRole('button', { name: 'Toggle sidebar' }).click()
  await expect.poll(width).toBe(256)
})

test('on a phone the sidebar is a sheet, which closes on navigation', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 })
  await signIn(page, ADMIN)
  await page.goto('/')
  const sheet = page.getByRole('dialog', { name: 'Navigation' })
  await page.getByRole('button', { name: 'Toggle sidebar' }).click()
  await expect(sheet).toBeVisible()
  await expectAccessible(page)
  await sidebarLink(page, 'Activity Log').click()
  await expect(page).toHaveURL('/activity')
  await expect(sheet).toBeHidden()
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390)

  await page.goBack()
  await expect(page).toHaveURL('/')
  await expect(sheet).toBeHidden()
})

test('the first Tab offers to skip to the content', async ({ page }) => {
  await signIn(page, ADMIN)
  await page.goto('/servers')
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
  await page.keyboard.press('Tab')
  await expect(page.getByRole('link', { name: 'Skip to content' })).toBeInViewport()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('main')).toBeFocused()
})

test('what takes the focus comes out from under the top bar', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 400 })
  await signIn(page, ADMIN)
  await page.goto('/admin/settings')
  const name = page.getByLabel('App name', { exact: true })
  await name.evaluate((input) => scrollBy(0, input.getBoundingClientRect().top - 4))
  await name.focus()
  const bar = (await page.getByRole('banner').boundingBox())!
  expect((await name.boundingBox())!.y).toBeGreaterThanOrEqual(bar.height)
})

test('the team switcher and the user menu disable what is not available', async ({
  page,
  admin,
}) => {
  const user = await addUser(admin)
  await signIn(page, user)
  await page.goto('/')
  await page.getByRole('button', { name: 'Cloud Panel' }).click()
  await expect(page.getByRole('menuitemradio', { name: user.name })).toBeChecked()
  await expect(page.getByRole('menuitem', { name: 'Add team' })).toBeDisabled()
  await page.keyboard.press('Escape')

  await button(page, 'User menu').click()
  await expect(page.getByRole('menuitem', { name: 'Billing' })).toBeDisabled()
  await page.getByRole('menuitem', { name: 'Account' }).click()
  await expect(crumbs(page)).toHaveText(['Account'])
})

test('an unknown path is a full-page 404 that loads no remote', async ({ page, consoleErrors }) => {
  consoleErrors.allow(404)
  await signIn(page, ADMIN)
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))
  await page.goto('/admin/nodes/1/no-such-page')
  await expect(page.getByRole('heading', { name: '404' })).toBeVisible()
  await expect(page.getByText("The link is either broken or doesn't exist")).toBeVisible()
  await expect(page.getByRole('button', { name: 'Go Back' })).toBeVisible()
  await expect(sidebar(page)).toHaveCount(0)
  expect(requested.filter((url) => url.includes('/remotes/'))).toEqual([])
})
