import { expect, expectUsableAnywhere, test } from './support/index.ts'
import { clipboardText } from './support/screens.ts'

test('an integrator finds an operation by keyboard, copies its example and follows its types', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const origins = new Set<string>()
  page.on('request', (request) => origins.add(new URL(request.url()).origin))
  const entry = (id: string) => page.locator(`[id="${id}"]`)

  await page.goto('/docs/api#admin.users.create')
  await expect(page).toHaveURL('/docs/api/admin#admin.users.create')
  await expect(page.getByRole('table', { name: 'Body' })).toContainText('root_admin')

  await page.goto('/docs/api')
  await page.keyboard.press('/')
  await page.keyboard.type('application unsuspend post')
  await expect(page.getByRole('status')).toHaveText('1 found')
  await page.keyboard.press('Enter')
  await expect(entry('application.servers.unsuspend')).toHaveAttribute('open')
  await page.waitForLoadState()

  await page.keyboard.press('/')
  await page.keyboard.insertText('no such thing')
  await expect(page.getByRole('status')).toHaveText('Nothing found')
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText(' ＳＳＨ_keys ')
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(/#application\.servers\.create$/)
  const create = entry('application.servers.create')
  await create.locator('summary', { hasText: 'InstallOrder' }).press('Enter')
  await expect(create.getByRole('row', { name: /^limits\. ?memory/ })).toContainText('Bytes')

  await create.getByRole('button', { name: 'Copy the example request' }).press('Enter')
  const { origin } = new URL(page.url())
  await expect
    .poll(() => clipboardText(page))
    .toContain(`curl -X POST '${origin}/api/application/servers' \\\n`)
  await expectUsableAnywhere(page)

  await create.getByRole('link', { name: 'AdminServer' }).press('Enter')
  await expect(entry('AdminServer').getByRole('row', { name: /^uuid_short/ })).toBeVisible()
  await expect(page.getByRole('searchbox')).toBeEmpty()
  expect([...origins]).toEqual([origin])
})
