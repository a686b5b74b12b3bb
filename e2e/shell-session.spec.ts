import { listNodes, logout, updateUser } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { ADMIN, addUser, expect, expectAccessible, signIn, test } from './support/index.ts'
import { pickFromMenu, submitLogin } from './support/screens.ts'

const logOut = (page: Page) => pickFromMenu(page, 'User menu', 'Log out')
const crumbs = (page: Page) => page.getByRole('navigation', { name: 'Breadcrumbs' })

test('a signed-out link to a node leads to the login page, then to that node', async ({
  page,
  admin,
}) => {
  const node = (await admin.call(listNodes, {})).data[0]!
  await page.goto(`/admin/nodes/${node.id}?from=mail`)
  await expect(page).toHaveTitle('Sign in · Berth')
  expect(await page.evaluate('[window.PanelUser, window.SiteConfiguration.version]')).toEqual([
    undefined,
    expect.stringMatching(/^\d+\.\d+/),
  ])
  await expectAccessible(page)

  await submitLogin(page, ADMIN)
  await expect(page).toHaveURL(`/admin/nodes/${node.id}?from=mail`)
  await expect(crumbs(page).getByRole('listitem')).toHaveText(['Admin', 'Nodes', node.name])
  expect(await page.evaluate('window.PanelUser')).toMatchObject({ email: ADMIN.email })

  await page.goto('/auth/login')
  await expect(page).toHaveURL('/')
})

test('a refused sign-in names the field, keeps the input, and is paused after five', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(422, 429)
  const user = await addUser(admin)
  const email = page.getByLabel('E-mail')
  const password = page.getByLabel('Password', { exact: true })
  await page.goto('/auth/login')
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(email).toHaveAccessibleDescription('This field is required.')
  await expect(email).toBeFocused()

  for (let attempt = 0; attempt < 5; attempt++) {
    await submitLogin(page, { email: user.email, password: `wrong ${attempt}` })
    await expect(password).toBeFocused()
    await expect(password).toHaveAccessibleDescription('The e-mail or the password is wrong.')
  }
  await expect(email).toHaveValue(user.email)
  await expect(password).toHaveValue('wrong 4')

  await submitLogin(page, user)
  await expect(page.getByRole('alert')).toContainText(/too many/i)
})

test('signing in works after the browser has lost its XSRF cookie', async ({
  page,
  context,
  consoleErrors,
}) => {
  consoleErrors.allow(419)
  await page.goto('/auth/login')
  await expect(page.getByLabel('E-mail')).toBeFocused()
  await context.clearCookies()
  await submitLogin(page, ADMIN)
  await expect(crumbs(page)).toBeVisible()
})

test('a customer is sent from admin pages to the dashboard', async ({ page, admin }) => {
  await signIn(page, await addUser(admin))
  for (const path of ['/admin', '/admin/nodes/1', '/admin/no-such-page']) {
    await page.goto(path)
    await expect(page).toHaveURL('/')
  }
  await expect(page.getByRole('link', { name: 'Documentation' })).toBeVisible()
  await expect(page.getByRole('link', { name: 'Admin', exact: true })).toHaveCount(0)
})

test('an open page follows a change of name and of role', async ({ page, admin }) => {
  const user = await addUser(admin, { root_admin: true })
  const change = (fields: object) =>
    admin.call(updateUser, {
      params: { user: user.id },
      body: { name: 'Renamed', email: user.email, root_admin: true, ...fields },
    })
  await signIn(page, user)
  await page.goto('/servers')
  await change({})
  await expect(page.getByRole('button', { name: 'Cloud Panel' })).toContainText('Renamed')
  await expect(page.getByRole('link', { name: 'Admin', exact: true })).toBeVisible()

  const reloaded = page.waitForEvent('load')
  await change({ root_admin: false })
  await reloaded
  await expect(page.getByRole('link', { name: 'Documentation' })).toBeVisible()
  await expect(page.getByRole('link', { name: 'Admin', exact: true })).toHaveCount(0)
})

test('logging out ends the session', async ({ page, admin }) => {
  await signIn(page, await addUser(admin))
  await page.goto('/servers')
  await logOut(page)
  await expect(page).toHaveURL('/auth/login')
  await page.goto('/servers')
  await expect(page).toHaveURL('/auth/login?next=%2Fservers')
})

test('a failed logout still leaves, warns, and can be repeated', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(503)
  await signIn(page, await addUser(admin))
  await page.route('/auth/logout', (route) => route.fulfill({ status: 503 }), { times: 1 })
  await page.goto('/servers')
  await logOut(page)
  await expect(page).toHaveURL('/auth/login')
  await expect(page.getByText('your session may still be open')).toBeVisible()
  expect(await page.evaluate('window.PanelUser')).toBeUndefined()

  const reloaded = page.waitForEvent('load')
  await page.getByRole('button', { name: 'Log out again' }).click()
  await reloaded
  await expect(page.getByLabel('E-mail')).toBeVisible()
  expect((await page.request.get('/api/client/account')).status()).toBe(401)
})

test('a session that ends under an open page leads to login and back', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(401)
  const user = await addUser(admin)
  const api = await signIn(page, user)
  const streaming = page.waitForResponse('/api/client/events')
  await page.goto('/activity')
  await streaming

  await api.call(logout, {})
  await expect(page.getByText('Your session has ended.')).toBeVisible()
  await submitLogin(page, user)
  await expect(page).toHaveURL('/activity')
})

test('logging out is not held up by unsaved changes, which are lost either way', async ({
  page,
  admin,
}) => {
  const user = await addUser(admin, { root_admin: true })
  const prompts: string[] = []
  page.on('dialog', (dialog) => {
    prompts.push(dialog.type())
    void dialog.accept()
  })
  await signIn(page, user)
  await page.goto(`/admin/users/${user.id}/settings/general`)
  await page.getByLabel('Name', { exact: true }).fill('Never saved')
  await logOut(page)
  await expect(page).toHaveURL('/auth/login')
  expect(prompts).toEqual([])
})
