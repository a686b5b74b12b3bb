import { readFile } from 'node:fs/promises'
import { getAccount } from '@berth/contracts'
import type { Locator } from '@playwright/test'
import jsQR from 'jsqr'
import { URI } from 'otpauth'
import {
  ADMIN,
  Api,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  test,
} from './support/index.ts'
import {
  button,
  confirm,
  field,
  follow,
  pressEnter,
  rowOf,
  submitLogin,
} from './support/screens.ts'

/** Reads a QR code from its pixels, as a phone does. */
async function scan(image: Locator): Promise<string> {
  const png = (await image.screenshot()).toString('base64')
  const { pixels, width, height } = await image.page().evaluate(async (base64) => {
    const picture = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` })
    await picture.decode()
    const size = { width: picture.width, height: picture.height }
    const canvas = new OffscreenCanvas(size.width, size.height).getContext('2d')
    canvas?.drawImage(picture, 0, 0)
    return { ...size, pixels: canvas?.getImageData(0, 0, size.width, size.height).data }
  }, png)
  return jsQR(pixels ?? new Uint8ClampedArray(), width, height)?.data ?? ''
}

test('two-factor is set up by keyboard, guards the sign-in, and is reset by an admin', async ({
  page,
  admin,
  newPage,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const user = await addUser(admin)
  await signIn(page, user)
  await page.goto('/account/security')
  const setup = page.getByRole('form', { name: 'Two-factor authentication' })

  async function enter(input: Locator, text: string) {
    await expect(input).toBeFocused()
    await input.fill(text)
    await input.press('Enter')
  }

  await pressEnter(button(page, 'Set up two-factor'))
  await enter(field(setup, 'Current password'), user.password)
  const authenticator = URI.parse(await scan(page.getByRole('img', { name: 'QR code' })))
  expect(authenticator.label).toBe(user.email)
  await expect(setup).toContainText(authenticator.secret.base32.replace(/.{4}(?!$)/g, '$& '))
  await expectUsableAnywhere(page)
  await enter(field(setup, 'Code from the app'), authenticator.generate().replace(/.../, '$& '))

  const download = page.waitForEvent('download')
  await pressEnter(button(page, 'Download'))
  const saved = await readFile(await (await download).path(), 'utf8')
  const codes = await page
    .getByRole('list', { name: 'Recovery codes' })
    .getByRole('listitem')
    .allInnerTexts()
  expect(saved.trim().split('\n').slice(-10)).toEqual(codes)
  await expectUsableAnywhere(page)
  await pressEnter(button(page, 'I have saved them'))
  await expect(page.getByText('10 recovery codes left')).toBeVisible()
  await expect(button(page, 'New recovery codes')).toBeFocused()

  const phone = await newPage({ viewport: { width: 390, height: 800 } })
  async function givePassword() {
    await phone.goto('/activity?q=Signed')
    await submitLogin(phone, user)
  }

  await test.step('with the app, after a wrong code and a reload', async () => {
    await givePassword()
    const code = field(phone, 'Authentication code')
    await enter(code, '12345')
    await expect(code).toHaveAccessibleDescription(/neither a 6-digit code/)
    await expectAccessible(phone)
    expect((await new Api(phone.request).send(getAccount, {})).status()).toBe(401)
    await phone.reload()
    await enter(code, authenticator.generate({ timestamp: Date.now() + 30_000 }))
    await expect(phone).toHaveURL('/activity?q=Signed')
  })

  await test.step('with a recovery code', async () => {
    await phone.goto('about:blank')
    await phone.context().clearCookies()
    await givePassword()
    await button(phone, 'Use a recovery code').click()
    await enter(field(phone, 'Recovery code'), String(codes[0]).toUpperCase().replaceAll('-', ''))
    await expect(rowOf(phone, 'Signed in with a recovery code')).toBeVisible()
    await expect(page.getByText('9 recovery codes left')).toBeVisible()
  })

  await test.step('new recovery codes', async () => {
    await pressEnter(button(page, 'New recovery codes'))
    await enter(field(setup, 'Current password'), user.password)
    await expect(page.getByRole('list', { name: 'Recovery codes' })).not.toContainText(
      String(codes[1]),
    )
    await follow(page, 'Servers')
    await confirm(page, 'Stay')
    await button(page, 'I have saved them').click()
    await expect(page.getByText('10 recovery codes left')).toBeVisible()
  })

  await test.step('reset', async () => {
    const desk = await newPage()
    await signIn(desk, ADMIN)
    await desk.goto(`/admin/users?q=${user.name}`)
    await expect(desk.getByRole('cell', { name: 'On', exact: true })).toBeVisible()
    await desk.goto(`/admin/users/${user.id}/settings/general`)
    await button(desk, 'Reset two-factor').click()
    await confirm(desk, 'Reset two-factor')
    await expect(button(page, 'Set up two-factor')).toBeVisible()
  })
})
