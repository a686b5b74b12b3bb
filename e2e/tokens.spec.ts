import {
  ADMIN,
  addServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  test,
  unique,
} from './support/index.ts'
import {
  button,
  clipboardText,
  confirm,
  field,
  pickFromMenu,
  pressEnter,
  rowOf,
} from './support/screens.ts'

test('an admin creates a token by keyboard, sees it once, uses it and revokes it', async ({
  page,
  context,
  request,
}) => {
  const name = unique('<b>monitor')
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await signIn(page, ADMIN)
  await page.goto('/admin/tokens')
  await pressEnter(page.getByRole('link', { name: 'Create token' }).first())
  await expect(field(page, 'Name')).toBeFocused()
  await page.keyboard.type(name)
  for (const key of ['Tab', 'ArrowDown', 'Tab', 'ArrowDown', 'Enter'])
    await page.keyboard.press(key)

  const card = page.getByRole('region', { name: `Your new token: ${name}` })
  await pressEnter(button(card, 'Copy the token'))
  await expect(card).toContainText('Copied')
  const token = await clipboardText(page)
  await expect(card).toContainText(`curl -H "Authorization: Bearer ${token}" http`)
  const row = rowOf(page, name)
  await expect(row).toContainText('Read-only')
  await expect(row.getByText('Never')).toHaveCount(1)

  const headers = { authorization: `Bearer ${token}` }
  expect((await request.get('/api/admin/servers', { headers })).status()).toBe(200)
  expect((await request.post('/api/admin/locations', { headers })).status()).toBe(403)
  await expect(row.getByText('Never')).toHaveCount(0)
  await expectUsableAnywhere(page)

  await pressEnter(button(card, 'Done'))
  await expect(page.getByText(token)).toHaveCount(0)
  await pickFromMenu(page, `Actions for ${name}`, 'Revoke token')
  await confirm(page, 'Revoke token')
  await expect(row).toHaveCount(0)
  const refused = await request.get('/api/admin/servers', { headers })
  expect(await refused.json()).toMatchObject({ code: 'token_revoked' })
})

test('a customer makes a token for one of their servers, uses it and revokes it', async ({
  page,
  admin,
  request,
}) => {
  const user = await addUser(admin)
  const [server, other] = [await addServer(admin, user), await addServer(admin, user)]
  await signIn(page, user)
  await page.goto('/account/tokens')
  await pressEnter(page.getByRole('link', { name: 'Create token' }))
  await expect(field(page, 'Name')).toBeFocused()
  await page.keyboard.type('Deploy')
  await page.getByRole('checkbox', { name: 'Only chosen servers' }).press('Space')
  await field(page, 'Current password').fill(user.password)
  await page.keyboard.press('Enter')
  await expect(page.getByText('Choose at least one server.')).toBeVisible()
  await pressEnter(page.getByRole('combobox', { name: 'Servers' }))
  await page.getByRole('option', { name: server.name }).click()
  await page.keyboard.press('Escape')
  await expectAccessible(page)
  await pressEnter(button(page, 'Create token'))

  const example = await page.getByText(/^curl /).innerText()
  const [, authorization = '', url = ''] = /"Authorization: (.+)" (\S+)/.exec(example) ?? []
  const ask = async (path = '') =>
    (await request.get(url + path, { headers: { authorization } })).json()
  expect((await ask()).data).toMatchObject([{ uuid: server.uuid }])
  expect(await ask(`/${other.uuid}`)).toMatchObject({ code: 'not_found' })
  const row = rowOf(page, 'Deploy')
  await expect(row).toContainText(server.name)
  await expect(row.getByText('Never'), 'its use shows without a reload').toHaveCount(1)

  await pickFromMenu(page, 'Actions for Deploy', 'Revoke token')
  await confirm(page, 'Revoke token')
  await expect(page.getByText('No tokens yet')).toBeVisible()
  expect(await ask()).toMatchObject({ code: 'token_revoked' })
})
