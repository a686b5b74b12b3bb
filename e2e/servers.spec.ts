import { deleteServer, getServer, listTemplateGroups, updateTemplateGroup } from '@berth/contracts'
import type { Page, Route } from '@playwright/test'
import {
  addInstalledServer,
  addServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, clipboardText, confirm } from './support/screens.ts'

const MARKUP = '<img src=x onerror=alert(1)>'

function stat(page: Page, name: string) {
  return page.getByRole('group', { name, exact: true })
}

test('a customer finds a server, copies its SSH command and shuts it down', async ({
  page,
  context,
  admin,
}) => {
  const user = await addUser(admin)
  const api = await signIn(page, user)
  await page.goto('/')
  await expect(page.getByRole('heading', { name: 'No servers yet' })).toBeVisible()
  await expect(page.getByRole('link', { name: 'Create server' })).toHaveCount(0)

  const [server, other] = await Promise.all([
    addInstalledServer(admin, user, { name: MARKUP }),
    addInstalledServer(admin, user),
  ])
  const { address } = server.limits.addresses.ipv4[0]!
  await expect(page.getByRole('link', { name: 'Running 2' })).toBeVisible()
  await expect(page.getByRole('heading', { name: MARKUP })).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('link', { name: 'All servers' }).press('Enter')
  await page.getByRole('searchbox', { name: 'Search servers' }).fill(server.hostname)
  await expect(page).toHaveURL(new RegExp(server.hostname))
  await page.reload()
  const rows = page.getByRole('table', { name: 'Servers' }).getByRole('row')
  await expect(rows).toHaveCount(2)
  await expect(rows.last()).toContainText(address)
  await expect(page.getByRole('link', { name: other.name })).toHaveCount(0)

  await page.getByRole('link', { name: MARKUP }).press('Enter')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP)
  await expect(stat(page, 'Memory')).toContainText(/[MG]iB.*of 2 GiB/)
  await expect(page.getByRole('region', { name: 'Resources' })).toContainText('20 GiB')
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.getByRole('button', { name: 'Copy SSH command' }).click()
  expect(await clipboardText(page)).toBe(`ssh debian@${address}`)

  await page.getByRole('link', { name: 'Set a password' }).click()
  await expect(page.getByLabel('New password for debian')).toBeVisible()
  await page.keyboard.press('Control+k')
  await page.getByRole('combobox', { name: 'Search' }).fill('reinstall')
  await page.getByRole('option', { name: 'Reinstall' }).click()
  await expect(button(page, 'Reinstall server')).toBeVisible()
  await page.getByRole('link', { name: 'Overview' }).click()

  await expect(button(page, 'Start')).toBeDisabled()
  await button(page, 'Restart').click()
  await expect(page.getByRole('alertdialog')).toContainText(`Restart ${server.name}?`)
  await confirm(page, 'Cancel')
  const stoppedHint = page.getByText('The server is stopped. Start it before you connect.')
  await expect(stoppedHint).toBeHidden()
  await button(page, 'Shut down').click()
  await confirm(page, 'Shut down')
  await expect(stat(page, 'State')).toContainText('Stopped')
  await expect(stoppedHint).toBeVisible()
  const read = () => api.call(getServer, { params: { server: server.id } })
  await expect.poll(read).toMatchObject({ data: { power: 'stopped' } })

  await page.goto('/')
  await page.getByRole('link', { name: 'Stopped 1' }).click()
  await expect(page.getByRole('combobox', { name: 'Status' })).toHaveText('Stopped')
  await expect(rows).toHaveText([/Name/, new RegExp(server.hostname)])

  await page.goto('/activity')
  await page.getByRole('searchbox', { name: 'Search activity' }).fill('shut')
  const event = page.getByRole('row').filter({ hasText: /shut/i }).filter({ hasText: 'You' })
  await expect(event.getByRole('link', { name: MARKUP }).first()).toBeVisible()
  await expect(page.getByRole('row', { name: /Signed in/ })).toHaveCount(0)
  await expectAccessible(page)
})

test('a failed install gives its reason, and a retry shows its steps to the end', async ({
  page,
  admin,
  ownNode: { simulator, placement },
}) => {
  const user = await addUser(admin)
  simulator.faults.failNextTask('qmclone')
  const server = await addServer(admin, user, { ...placement, limits: SMALL })
  const api = await signIn(page, user)
  const read = async () => (await api.call(getServer, { params: { server: server.id } })).data
  const stateCalls: string[] = []
  page.on('request', (request) => {
    if (request.url().endsWith(`/${server.id}/state`)) stateCalls.push(request.url())
  })

  await page.goto('/')
  const warning = page.getByRole('alert').filter({ hasText: `${server.name} failed to install` })
  await warning.getByRole('link', { name: 'Open server' }).click()
  await expect(page.getByText('Your server failed to install. You can retry')).toBeVisible()
  const installation = page.getByRole('region', { name: 'Installation' })
  await expect(installation).toContainText((await read()).operation!.failure!)

  await page.getByRole('button', { name: 'Retry Installation' }).click()
  const dialog = page.getByRole('dialog', { name: 'Retry Server Installation' })
  const template = dialog.getByRole('combobox', { name: 'Template' })
  await expect(dialog).toHaveAccessibleDescription(
    'Choose a template and set a password to retry the server installation.',
  )
  const password = dialog.getByLabel('Account password')
  const submit = dialog.getByRole('button', { name: 'Retry Installation' })
  await expect(template).toHaveText('Select a template (Group - Template)')
  await submit.click()
  await expect(template).toHaveAccessibleDescription('Please select a template')
  await expect(password).toHaveAccessibleDescription('Please enter an account password')
  await expectUsableAnywhere(page)

  // The same letter again steps to the next option that it begins.
  await template.pressSequentially('lll')
  await expect(template).toHaveText('Linux - Ubuntu 24.04')
  await password.fill('short')
  await expect(password).toHaveAccessibleDescription('Must be at least 8 characters.')
  await password.fill('Blue7~river`')
  const clone = simulator.faults.holdNextTask('qmclone')
  await submit.click()
  await expect(page.getByText('Installation retry started successfully')).toBeVisible()
  await expect(page.getByText('Your server is being installed.')).toBeVisible()
  await clone.started
  await expect(installation).toContainText('Copying the template (in progress)')
  expect(stateCalls).toEqual([])

  clone.release()
  await expect(stat(page, 'State')).toContainText('Running')
  expect(await read()).toMatchObject({ status: null, image: { name: 'Ubuntu 24.04' } })
  expect(simulator.acceptsPassword(server.vmid, 'Blue7~river`')).toBe(true)
})

test('the retry dialog says when its templates are gone', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { simulator, node, placement },
}) => {
  consoleErrors.allow(422, 503)
  const user = await addUser(admin)
  simulator.faults.failNextTask('qmclone')
  const server = await addServer(admin, user, { ...placement, limits: SMALL })
  const groups = await admin.call(listTemplateGroups, { params: { node: node.id } })
  await signIn(page, user)
  const asked = new Promise<Route>((resolve) => void page.route('**/template-groups', resolve))
  await page.goto(`/servers/${server.id}`)
  await page.getByRole('button', { name: 'Retry Installation' }).click()
  const dialog = page.getByRole('dialog', { name: 'Retry Server Installation' })
  const template = dialog.getByRole('combobox', { name: 'Template' })
  await expect(template).toHaveText('Loading templates...')
  await (await asked).fulfill({ status: 503, json: {} })
  await expect(page.getByText('Failed to load templates')).toBeVisible()
  await expect(template).toHaveText('No templates available')

  await page.unrouteAll()
  await template.click()
  await page.getByRole('option', { name: 'Linux - Debian 12' }).click()
  await dialog.getByLabel('Account password').fill('a long password')
  await admin.call(updateTemplateGroup, {
    params: { node: node.id, group: groups.data[0]!.uuid },
    body: { name: 'Linux', hidden: true },
  })
  await dialog.getByRole('button', { name: 'Retry Installation' }).click()
  await expect(page.getByText('Failed to retry installation')).toBeVisible()
  await expect(template).toHaveAttribute('aria-invalid', 'true')
  await expect(dialog.getByLabel('Account password')).toHaveValue('a long password')

  await page.reload()
  await page.getByRole('button', { name: 'Retry Installation' }).click()
  await expect(page.getByText('No templates available for this server')).toBeVisible()
})

test('a failed power action gives its reason, and a deleted or foreign server an error', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { simulator, placement },
}) => {
  const [user, stranger] = await Promise.all([addUser(admin), addUser(admin)])
  const fields = { ...placement, limits: SMALL, start_on_completion: false }
  const server = await addInstalledServer(admin, user, fields)
  const foreign = await addInstalledServer(admin, stranger, fields)
  const params = { server: server.id }
  const api = await signIn(page, user)
  await page.goto(`/servers/${server.uuid}`)

  simulator.faults.failNextTask('qmstart')
  await button(page, 'Start').click()
  const failure = page.getByRole('alert').filter({ hasText: 'A power action failed' })
  await expect(failure).toBeVisible()
  await expect(failure).toContainText(
    (await api.call(getServer, { params })).data.operation!.failure!,
  )
  await failure.getByRole('button', { name: 'Dismiss' }).click()
  await expect(failure).toHaveCount(0)

  // A request that is already on its way when the server goes is still refused.
  consoleErrors.allow(404, 409)
  await admin.call(deleteServer, { params, body: {} })
  await expect(page.getByRole('heading', { name: 'Something went wrong' })).toBeVisible()
  await page.goto(`/servers/${foreign.id}`)
  await expect(page.getByRole('heading', { name: 'Something went wrong' })).toBeVisible()
  await expect(page.getByText(foreign.name)).toHaveCount(0)
})
