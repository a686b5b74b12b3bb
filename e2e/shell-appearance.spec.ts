import { saveSettings } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { ADMIN, addUser, expect, expectAccessible, signIn, test } from './support/index.ts'

const expectTheme = (page: Page, theme: string) =>
  expect(page.locator(':root')).toHaveCSS('color-scheme', theme)

test('the theme follows the system until chosen, then holds in every tab', async ({
  page,
  context,
}) => {
  await signIn(page, ADMIN)
  await page.goto('/')
  await expectTheme(page, 'light')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expectTheme(page, 'dark')
  await expectAccessible(page)

  const other = await context.newPage()
  await other.goto('/servers')
  await other.getByRole('button', { name: 'Theme' }).click()
  await expect(other.getByRole('menuitemradio', { name: 'System' })).toBeChecked()
  await other.getByRole('menuitemradio', { name: 'Light' }).click()
  await expectTheme(page, 'light')

  const beforeScripts = await (await page.reload())?.text()
  expect(beforeScripts).toContain('<meta name="color-scheme" content="light">')
  await expectTheme(page, 'light')
})

test('a theme under a legacy key is taken over', async ({ page }) => {
  await page.goto('/auth/login')
  await page.evaluate("localStorage.setItem('theme', 'dark')")
  await page.reload()
  await expectTheme(page, 'dark')
  expect(await page.evaluate('({ ...localStorage })')).toEqual({ 'berth:theme': 'dark' })
})

test('branding reaches an open browser and the login page, and its SVGs show only as images', async ({
  page,
  admin,
  newPage,
}) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><g id="art"/></svg>'
  const name = 'Tide & <Co>'
  const billing_url = 'https://example.com/billing'
  const settings = { app_name: name, logo_svg: svg, favicon_svg: svg, theme: 'dark', billing_url }
  const icon = page.locator('link[rel=icon]')
  await signIn(page, await addUser(admin))
  await page.goto('/servers')
  await expect(page).toHaveTitle('Servers · Berth')

  try {
    await admin.call(saveSettings, { body: { settings } })
    const logo = page.getByRole('link', { name })
    await expect(logo.locator('img')).toHaveJSProperty('naturalWidth', 40)
    await expect(page.locator('#art')).toHaveCount(0)
    await expect(icon).toHaveAttribute('href', /^\/branding\/favicon\.svg\?/)
    await expect(page).toHaveTitle(`Servers · ${name}`)
    await expect(page.getByRole('contentinfo')).toContainText(name)
    await expectTheme(page, 'dark')
    const order = page.getByRole('link', { name: 'Go to billing' })
    await expect(order).toHaveAttribute('href', billing_url)
    await page.getByRole('button', { name: 'User menu' }).click()
    await expect(page.getByRole('menuitem', { name: 'Billing' })).toHaveAttribute(
      'href',
      billing_url,
    )

    const visitor = await newPage()
    await visitor.goto('/auth/login')
    await expect(visitor.locator('header img')).toHaveJSProperty('naturalWidth', 40)
    await expect(visitor.getByRole('main')).toContainText(name)
    await expectTheme(visitor, 'dark')

    const markup = await (await page.reload())?.text()
    expect(markup, 'the page does not carry the images').not.toContain('height=\\"40')
    await page.getByRole('button', { name: 'Toggle sidebar' }).click()
    await expect(logo).toHaveText('T')
  } finally {
    const defaults = Object.fromEntries(Object.keys(settings).map((key) => [key, null]))
    await admin.call(saveSettings, { body: { settings: defaults } })
  }
  await expect(icon).toHaveAttribute('href', /^data:image\/svg/)
  await expectTheme(page, 'light')
})
