import {
  addAddresses,
  createAddressPool,
  getAdminServer,
  GIB,
  listAdminServers,
} from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  addInstalledServer,
  addServer,
  addUser,
  ADMIN,
  expect,
  expectAccessible,
  signIn,
  SMALL,
  unique,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, choose, confirm, field, fill, pickFromMenu, rowOf } from './support/screens.ts'

test.beforeEach(({ page }) => signIn(page, ADMIN))

function namesIn(page: Page) {
  return page.getByRole('table', { name: 'Servers' }).getByRole('link', { name: /^web-/ })
}

test('a server is created with a chosen address, after a refusal that loses nothing', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { simulator, node },
}) => {
  consoleErrors.allow(422)
  const owner = await addUser(admin)
  const pool = await admin.call(createAddressPool, {
    body: { name: unique('pool'), node_ids: [node.id] },
  })
  await admin.call(addAddresses, {
    params: { pool: pool.data.id },
    body: {
      is_bulk_action: true,
      starting_address: '198.51.100.10',
      ending_address: '198.51.100.12',
      cidr: 24,
      gateway: '198.51.100.1',
    },
  })
  await page.goto(`/admin/users/${owner.id}/servers`)
  await page.getByRole('link', { name: 'Create server' }).first().click()
  await expect(page.getByRole('combobox', { name: 'Owner' })).toHaveText(owner.name)

  await choose(page, 'Node', node.name)
  await expect(page.getByRole('combobox', { name: 'Node' })).toHaveAccessibleDescription(
    /8 GiB memory and 100 GiB disk free/,
  )
  await expect(field(page, 'IPv4 addresses')).toHaveAccessibleDescription('3 free on this node')
  await field(page, 'Name').fill('Shop')
  await expect(field(page, 'Hostname')).toHaveValue('Shop')
  await fill(page, {
    Hostname: 'shop.example.com',
    VMID: '777',
    Memory: '9',
    'Backup limit': '0',
  })
  await page.getByRole('radio', { name: 'Choose addresses' }).check()
  await choose(page, 'Chosen addresses', '198.51.100.11')
  await page.keyboard.press('Escape')
  await choose(page, 'Template', 'Linux - Debian 12')
  await button(page, 'Generate').click()
  const password = await field(page, 'Password').inputValue()
  await page.getByRole('switch', { name: 'Start after installing' }).uncheck()
  await button(page, 'Create server').click()
  await expect(field(page, 'Memory')).toHaveAccessibleDescription(/8 GiB/)
  await expect(field(page, 'Memory')).toBeFocused()
  await expectAccessible(page)

  const clone = simulator.faults.holdNextTask('qmclone')
  await field(page, 'Memory').fill('512 MiB')
  await button(page, 'Create server').click()
  const steps = page.getByRole('list', { name: 'Steps' })
  await expect(steps).toContainText('Copying the template (in progress)')
  await button(page, 'More actions for Shop').click()
  await expect(page.getByRole('menuitem', { name: 'Delete server' })).toContainText(
    'Wait for its install to end, or cancel it.',
  )
  await page.keyboard.press('Escape')
  await expectAccessible(page)
  await clone.started
  clone.release()

  await expect(page.getByRole('group', { name: 'State' })).toContainText('Stopped')
  await expectAccessible(page)
  const { data } = await admin.call(listAdminServers, { query: { 'filter[user_id]': owner.id } })
  expect(data).toMatchObject([
    {
      name: 'Shop',
      hostname: 'shop.example.com',
      vmid: 777,
      limits: {
        cpu: 2,
        memory: GIB / 2,
        disk: 20 * GIB,
        backups: 0,
        snapshots: null,
        addresses: { ipv4: [{ address: '198.51.100.11' }], ipv6: [] },
      },
    },
  ])
  await expect(page).toHaveURL(`/admin/servers/${data[0]?.uuid_short}`)
  expect(simulator.acceptsPassword(777, password)).toBe(true)
})

test('another node does not inherit the template chosen for the first', async ({
  page,
  ownNode: { node },
}) => {
  await page.goto(`/admin/servers/new?node=${node.id}`)
  await choose(page, 'Template', 'Linux - Debian 12')

  await page.getByRole('combobox', { name: 'Node' }).click()
  await page
    .getByRole('listbox')
    .getByRole('option')
    .filter({ hasNotText: node.name })
    .first()
    .click()

  await expect(page.getByRole('combobox', { name: 'Template' })).toHaveText('Select a template')
})

test('a failed install is found through the filters and the overview, and gives its reason', async ({
  page,
  admin,
  ownNode: { simulator, node, placement },
}) => {
  const [first, second] = [await addUser(admin), await addUser(admin)]
  const working = await addInstalledServer(admin, first, { ...placement, limits: SMALL })
  simulator.faults.failNextTask('qmclone', 'the disk is on fire')
  const failed = await addServer(admin, second, { ...placement, limits: SMALL })

  await page.goto('/admin/servers')
  await choose(page, 'Node', node.name)
  await expect(namesIn(page)).toHaveText([failed.name, working.name])
  await expect(rowOf(page, failed.name)).toContainText('Install failed')
  await expectAccessible(page)
  await choose(page, 'Owner', first.name)
  await page.reload()
  await expect(namesIn(page)).toHaveText([working.name])

  await page.goto(`/admin/nodes/${node.id}/servers`)
  await expect(namesIn(page)).toHaveCount(2)
  await choose(page, 'Status', 'Install failed')
  await expect(namesIn(page)).toHaveText([failed.name])

  await page.goto('/admin')
  await page
    .getByRole('table', { name: 'Needs attention' })
    .getByRole('link', { name: failed.name })
    .click()
  const installation = page.getByRole('region', { name: 'Installation' })
  await expect(installation).toContainText('Copying the template (failed)')
  await expect(installation).toContainText('the disk is on fire')
  await pickFromMenu(page, `More actions for ${failed.name}`, 'Show activity')
  await expect(page.getByRole('combobox', { name: 'Server' })).toHaveText(failed.name)
  await expect(rowOf(page, working.name)).toHaveCount(0)
  await page.goBack()
  await installation.getByRole('link', { name: 'Retry in the client view' }).click()
  await expect(page).toHaveURL(`/servers/${failed.uuid_short}`)
})

test('a failed deletion is tried again, and its page leaves once the server is gone', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { simulator, placement },
}) => {
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: SMALL,
  })
  await page.goto(`/admin/servers?q=${server.name}`)
  simulator.faults.failNextTask('qmdestroy', 'the volume is busy')
  await pickFromMenu(page, `Actions for ${server.name}`, 'Delete server')
  await expect(button(page.getByRole('alertdialog'), 'Delete server')).toBeDisabled()
  await confirm(page, 'Delete server', server.name)
  await expect(rowOf(page, server.name)).toContainText('Deletion failed')

  await page.getByRole('link', { name: server.name }).click()
  await expect(page.getByRole('region', { name: 'Deletion' })).toContainText('the volume is busy')
  const destroy = simulator.faults.holdNextTask('qmdestroy')
  await button(page, 'Delete again').click()
  await confirm(page, 'Delete server', server.name)
  await expect(rowOf(page, server.name)).toContainText('Deleting')

  await page.getByRole('link', { name: server.name }).click()
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText('its disks (in progress)')
  consoleErrors.allow(404)
  await destroy.started
  destroy.release()
  await expect(page.getByText(`Deleted ${server.name}`)).toBeVisible()
  await expect(page).toHaveURL('/admin/servers')
  expect(simulator.machines().map(({ vmid }) => vmid)).not.toContain(server.vmid)
})

test('forgetting a server leaves its VM on the node', async ({
  page,
  admin,
  ownNode: { simulator, placement },
}) => {
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: SMALL,
  })
  await page.goto(`/admin/servers/${server.uuid_short}`)
  await expect(page.getByRole('group', { name: 'State' })).toContainText('Running')

  await pickFromMenu(page, `More actions for ${server.name}`, 'Forget server')
  await confirm(page, 'Forget server', server.name)

  await expect(page).toHaveURL('/admin/servers')
  await expect(page.getByText(`Forgot ${server.name}`)).toBeVisible()
  expect((await admin.send(getAdminServer, { params: { server: server.uuid } })).status()).toBe(404)
  expect(simulator.machines().map(({ vmid }) => vmid)).toContain(server.vmid)
})
