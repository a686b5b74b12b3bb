import { getAccount, listAccountSshKeys } from '@berth/contracts'
import { SAMPLE_KEYS } from '@berth/contracts/testing'
import { ADMIN, addUser, expect, expectAccessible, signIn, test } from './support/index.ts'
import {
  button,
  choose,
  confirm,
  field,
  pickFromMenu,
  pressEnter,
  rowOf,
} from './support/screens.ts'

test('a name changes freely, and an e-mail only with the password', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const user = await addUser(admin)
  const api = await signIn(page, user)
  await page.goto('/account')
  const profile = page.getByRole('form', { name: 'Profile' })
  const email = profile.getByLabel('E-mail')
  const password = profile.getByLabel('Current password')
  const save = profile.getByRole('button', { name: 'Save profile' })

  await profile.getByLabel('Name').fill(' <b>Zoë</b> ')
  await expect(password).toHaveCount(0)
  await page.getByRole('link', { name: 'Security' }).click()
  await confirm(page, 'Keep editing')
  await pressEnter(save)
  await expect(page.getByText('Profile saved')).toBeVisible()
  expect((await api.call(getAccount, {})).data.name).toBe('<b>Zoë</b>')

  await email.fill(ADMIN.email.toUpperCase())
  await password.fill('not the password')
  await save.click()
  await expect(password).toHaveAccessibleDescription('This is not your current password.')
  await password.fill(user.password)
  await save.click()
  await expect(email).toHaveAttribute('aria-invalid', 'true')
  await expect(email).toHaveValue(ADMIN.email.toUpperCase())
  await expectAccessible(page)

  await email.fill(`new-${user.email}`)
  await save.click()
  await expect(password).toHaveCount(0)
  expect((await api.call(getAccount, {})).data.email).toBe(`new-${user.email}`)

  await page.getByRole('link', { name: 'Dashboard' }).click()
  await expect(page.getByText('Welcome, <b>Zoë</b>.')).toBeVisible()
})

test('a new password signs in, and ends the other sessions', async ({ page, admin, newPage }) => {
  const user = await addUser(admin)
  await signIn(page, user)
  const elsewhere = await newPage()
  const otherSession = await signIn(elsewhere, user)
  await page.goto('/account/security')
  const form = page.getByRole('form', { name: 'Password' })
  await form.getByLabel('Current password').fill(user.password)
  await form.getByLabel('New password').fill(' spaces count ')
  await pressEnter(form.getByRole('button', { name: 'Change password' }))

  await expect(page.getByText('Password changed')).toBeVisible()
  await expect(form.getByLabel('New password')).toHaveValue('')
  expect((await otherSession.send(getAccount, {})).status()).toBe(401)
  await signIn(elsewhere, { email: user.email, password: ' spaces count ' })
  expect((await otherSession.call(getAccount, {})).data.email).toBe(user.email)
})

test('the chosen theme applies at once, and outlasts a reload', async ({ page, admin }) => {
  await signIn(page, await addUser(admin))
  await page.goto('/account')
  await page.getByRole('radio', { name: 'Dark' }).press('Space')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
  await page.reload()
  await expect(page.getByRole('radio', { name: 'Dark' })).toBeChecked()
})

test('SSH keys are pasted or read from a file, and a private one never shows', async ({
  page,
  admin,
}) => {
  const api = await signIn(page, await addUser(admin))
  const [ed25519, rsa] = SAMPLE_KEYS
  await page.setViewportSize({ width: 390, height: 800 })
  await page.goto('/account/ssh-keys')
  await page.getByRole('link', { name: 'Add SSH key' }).click()
  const keys = field(page, 'Public key')

  async function chooseFile(name: string, buffer: Buffer) {
    const chooser = page.waitForEvent('filechooser')
    await pressEnter(button(page, 'Choose a .pub file'))
    await (await chooser).setFiles({ name, buffer, mimeType: 'text/plain' })
  }

  await chooseFile('id_ed25519', Buffer.from('-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNz'))
  await expect(keys).toHaveAccessibleDescription(/private key \(OpenSSH format\)/)
  await expect(keys).toHaveValue('')
  await expectAccessible(page)

  await keys.fill(`${rsa.key} desktop`.replace(/.{72}/g, '$&\r\n'))
  await chooseFile('id_ed25519.pub', Buffer.from(`\uFEFF${ed25519.key} Zoë\r\n`, 'utf16le'))
  await expect(keys).toHaveValue(/Zoë$/)
  await button(page, 'Save key').click()
  await expect(rowOf(page, 'desktop')).toContainText(rsa.fingerprint)
  await expect(button(page, 'Actions for desktop')).toBeInViewport()

  await pickFromMenu(page, 'Actions for desktop', 'Remove key')
  await confirm(page, 'Remove key')
  await expect(rowOf(page, 'desktop')).toHaveCount(0)
  const { data } = await api.call(listAccountSshKeys, {})
  expect(data.map(({ public_key }) => public_key)).toEqual([`${ed25519.key} Zoë`])
})

test('a session that is signed out from another notices by itself', async ({
  page,
  admin,
  newPage,
  consoleErrors,
}) => {
  consoleErrors.allow(401)
  const user = await addUser(admin)
  await signIn(page, user)
  await page.goto('/account/sessions')
  await expect(rowOf(page, 'This browser')).toContainText('127.0.0.1')

  const userAgent = 'Mozilla/5.0 (Windows NT 10.0; rv:140.0) Gecko/20100101 Firefox/140.0'
  const elsewhere = await newPage({ userAgent })
  await signIn(elsewhere, user)
  const listening = elsewhere.waitForResponse('**/api/client/events')
  await elsewhere.goto('/account/sessions')
  await listening
  await expect(rowOf(page, 'Firefox on Windows')).toBeVisible()
  await expectAccessible(page)
  await pickFromMenu(page, 'Actions for Firefox on Windows', 'Sign out')
  await confirm(page, 'Sign out')
  await expect(elsewhere.getByText('Your session has ended.')).toBeVisible()

  await elsewhere.goto('about:blank')
  const again = await signIn(elsewhere, user)
  await expect(rowOf(page, 'Firefox on Windows')).toBeVisible()
  await pressEnter(button(page, 'Sign out all others'))
  await confirm(page, 'Sign out all others')
  await expect(rowOf(page, 'Firefox on Windows')).toHaveCount(0)
  expect((await again.send(getAccount, {})).status()).toBe(401)

  await page.setViewportSize({ width: 390, height: 800 })
  await page.reload()
  const tabs = page.getByRole('navigation', { name: 'Sections of your account' })
  await expect(tabs.getByRole('link', { name: 'Sessions' })).toBeInViewport({ ratio: 0.95 })
})

test("the language is the browser's until the user chooses one", async ({
  admin,
  newPage,
  consoleErrors,
}) => {
  consoleErrors.allow(409)
  consoleErrors.allow(422)
  const page = await newPage({ locale: 'de-AT' })
  await page.goto('/auth/login?step=two-factor')
  await field(page, 'Bestätigungscode').fill('123456')
  await button(page, 'Bestätigen').click()
  await expect(page.getByText('Diese Anmeldung ist abgelaufen.')).toBeVisible()
  await expect(button(page, 'Anmelden')).toBeVisible()

  const english = await newPage()
  await signIn(english, await addUser(admin))
  await english.goto('/account')
  await choose(english, 'Language', 'Deutsch (model-translated)')
  await expect(english.locator('html')).toHaveAttribute('lang', 'de-DE')
  await expect(button(english, 'Benutzermenü')).toBeVisible()
  await english.locator('a[href="/account/sessions"]').click()
  await expect(english.getByRole('table')).toContainText(/\d\d\.\d\d\.\d{4}, \d\d:\d\d/)
  await expect(english.getByRole('main')).not.toContainText('account.sessions')

  await english.goto('/account/security')
  const form = english.getByRole('form', { name: 'Passwort' })
  const [current, next] = [form.getByLabel('Aktuelles Passwort'), form.getByLabel('Neues Passwort')]
  await current.fill('not the password')
  await next.fill('short')
  await next.press('Enter')
  await expect(next).toHaveAccessibleDescription('Muss mindestens 8 Zeichen lang sein.')
  await next.fill('long enough')
  await next.press('Enter')
  await expect(current).toHaveAccessibleDescription('Das ist nicht Ihr aktuelles Passwort.')
  await english.goto('/activity')
  await expect(rowOf(english, 'Sprache auf de_DE umgestellt')).toBeVisible()
})
