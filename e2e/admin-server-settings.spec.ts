import {
  addAddresses,
  createAddressPool,
  deleteServer,
  getAdminServer,
  GIB,
  listNodeAddresses,
  updateServerBuild,
} from '@berth/contracts'
import {
  addInstalledServer,
  addServer,
  addUser,
  ADMIN,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
  unique,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import {
  button,
  chooseByKeyboard,
  confirm,
  field,
  fill,
  pressEnter,
  statusOf,
} from './support/screens.ts'

test.beforeEach(({ page }) => signIn(page, ADMIN))

test('a server is resized and readdressed by keyboard, and its owner is asked to restart', async ({
  page,
  newPage,
  admin,
  consoleErrors,
  ownNode: { simulator, node, placement },
}) => {
  consoleErrors.allow(422)
  const pool = await admin.call(createAddressPool, {
    body: { name: unique('pool'), node_ids: [node.id] },
  })
  const range = { starting_address: '198.51.100.10', ending_address: '198.51.100.13' }
  await admin.call(addAddresses, {
    params: { pool: pool.data.id },
    body: { is_bulk_action: true, ...range, cidr: 24, gateway: '198.51.100.1' },
  })
  const owner = await addUser(admin)
  const server = await addInstalledServer(admin, owner, {
    ...placement,
    limits: { ...SMALL, ipv4_count: 2 },
  })
  const params = { server: server.uuid }
  const customer = await newPage()
  await signIn(customer, owner)
  await customer.goto(`/servers/${server.id}/settings/hardware`)

  await page.goto(`/admin/servers/${server.id}`)
  await pressEnter(page.getByRole('link', { name: 'Hardware' }))
  await expect(field(page, 'Memory')).toHaveAccessibleDescription('Room for up to 8 GiB')
  await fill(page, { CPU: '3', Memory: '2', Disk: '5', 'Port speed': ' 250 ' })
  await chooseByKeyboard(page, 'Add an address', '198.51.100.12')
  await pressEnter(button(page, 'Make 198.51.100.12 primary'))
  await pressEnter(button(page, 'Remove 198.51.100.10'))

  // What another admin saves meanwhile shows, and is not undone.
  const free = await admin.call(listNodeAddresses, {
    params: { node: node.id },
    query: { 'filter[*]': '198.51.100.13' },
  })
  const address_ids = [...server.limits.addresses.ipv4, ...free.data].map(({ id }) => id)
  await admin.call(updateServerBuild, { params, body: { backup_limit: 4, address_ids } })
  await expect(field(page, 'Backup limit')).toHaveValue('4')
  await expect(page.getByRole('list', { name: 'Addresses' }).getByRole('listitem')).toHaveText([
    /100\.12\/24Primary/,
    /100\.11\/24/,
    /100\.13\/24/,
  ])
  await field(page, 'CPU').press('Enter')
  await expect(field(page, 'Disk')).toBeFocused()
  await expect(field(page, 'Disk')).toHaveAccessibleDescription(/cannot shrink/)
  await field(page, 'Disk').fill('12')
  await page.keyboard.press('Enter')

  await expect(statusOf(page, 'Restart to apply')).toBeVisible()
  await expect(statusOf(customer, 'Restart to apply')).toBeVisible()
  await expect(customer.getByText('250 Mbit/s')).toBeVisible()
  await expect(page.getByText('Changes pending')).toBeHidden()
  await expectUsableAnywhere(page)
  await pressEnter(button(page, 'Restart now'))
  await expect(statusOf(customer, 'Restart to apply')).toBeHidden()
  expect(simulator.machines()[0].config).toMatchObject({
    cores: '3',
    memory: '2048',
    scsi0: expect.stringContaining('size=12G'),
    net0: expect.stringContaining('rate=29.8'),
    ipconfig0: 'ip=198.51.100.12/24,gw=198.51.100.1',
  })
  const saved = (await admin.call(getAdminServer, { params })).data.limits
  expect(saved.backups).toBe(4)
  expect(saved.addresses.ipv4.map(({ address }) => address)).toEqual([
    '198.51.100.12',
    '198.51.100.11',
    '198.51.100.13',
  ])
  await customer.close()
})

test('a server is renamed, handed over and suspended while its node is down', async ({
  page,
  admin,
  ownNode: { simulator, node, placement },
}) => {
  const buyer = await addUser(admin)
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: SMALL,
  })
  const mend = simulator.faults.goOffline()
  await page.goto(`/admin/servers/${server.id}/settings`)
  await expect(page).toHaveURL(/settings\/general$/)
  await expect(button(statusOf(page, `${node.name} is offline`), 'Retry')).toBeVisible()

  await fill(page, { Name: 'Shop', Hostname: ' shop.example.com ', Description: 'The web shop' })
  await chooseByKeyboard(page, 'Owner', buyer.name)
  await expect(statusOf(page, 'The present owner loses access')).toBeVisible()
  await pressEnter(button(page, 'Save changes'))
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Shop')
  await pressEnter(button(page, 'Suspend server'))
  await pressEnter(button(page.getByRole('alertdialog'), 'Suspend server'))
  await expect(button(page, 'Unsuspend server')).toBeFocused()
  await expect(page.getByText('Changes pending')).toBeVisible()
  await expectUsableAnywhere(page)

  mend()
  await expect(page.getByText('Changes pending')).toBeHidden()
  expect(simulator.machines()).toMatchObject([
    { status: 'stopped', config: { name: 'shop.example.com' } },
  ])
  const { data } = await admin.call(getAdminServer, { params: { server: server.uuid } })
  expect(data).toMatchObject({ user_id: buyer.id, description: 'The web shop', suspended: true })
})

test('clearing a failed install says that there is no VM, to the admin and the owner', async ({
  page,
  admin,
  ownNode: { simulator, placement },
}) => {
  simulator.faults.failNextTask('qmclone')
  const server = await addServer(admin, await addUser(admin), { ...placement, limits: SMALL })
  await page.goto(`/admin/servers/${server.id}/settings/general`)
  await pressEnter(button(page, 'Clear status'))
  await expect(page.getByRole('alertdialog')).toContainText('This server has no VM.')
  await expectAccessible(page)
  await confirm(page, 'Clear status')

  await expect(button(page, 'Clear status')).toBeDisabled()
  await page.getByRole('link', { name: 'Reinstall in the client view' }).click()
  await expect(statusOf(page, 'This server has no system')).toBeVisible()
  await expect(button(page, 'Start')).toHaveAccessibleDescription(/Reinstall it first/)
})

test('a deletion blocks every page until access is restored, which does not stop it', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { simulator, placement },
}) => {
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: SMALL,
  })
  const title = page.getByRole('heading', { level: 1 })
  await page.goto(`/admin/servers/${server.id}/settings/general`)
  simulator.faults.failNextTask('qmdestroy', 'the volume is busy')
  await admin.call(deleteServer, { params: { server: server.uuid }, body: {} })
  await expect(title).toHaveText('Failed to Delete')
  await expect(page.getByText(`The server ${server.name} failed to delete.`)).toBeVisible()
  await expect(
    page.getByText(/does not stop a deletion already in progress.*may be unusable/),
  ).toBeVisible()
  await expect(field(page, 'Hostname')).toHaveCount(0)
  await expectUsableAnywhere(page)

  let answer = () => {}
  const answered = new Promise<void>((resolve) => (answer = resolve))
  await page.route(`**/servers/${server.uuid}`, (route) => answered.then(() => route.continue()))
  await pressEnter(button(page, 'Restore Access'))
  await expect(button(page, 'Restoring...')).toBeDisabled()
  answer()
  await expect(title).toHaveText(server.name)

  // Unsaved changes are not worth a question once the server is going.
  const destroy = simulator.faults.holdNextTask('qmdestroy')
  await field(page, 'Name').fill('unsaved')
  await pressEnter(button(page, 'Delete server'))
  await confirm(page, 'Delete server', server.name)
  await expect(page).toHaveURL('/admin/servers')
  await page.goto(`/admin/servers/${server.id}/settings/hardware`)
  await expect(title).toHaveText('Deleting')
  await expect(page.getByText(`The server ${server.name} is being deleted.`)).toBeVisible()
  await pressEnter(button(page, 'Restore Access'))
  await expect(statusOf(page, 'The deletion is still running')).toBeVisible()

  consoleErrors.allow(404)
  await destroy.started
  destroy.release()
  await expect(page).toHaveURL('/admin/servers')
  expect(simulator.machines()).toEqual([])
})

test('a disk that grew on the node shows without a reload, and is kept', async ({
  page,
  admin,
  ownNode: { simulator, placement },
}) => {
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: SMALL,
  })
  await page.goto(`/admin/servers/${server.id}`)
  await expect(page.getByRole('heading', { name: server.name })).toBeVisible()
  const scsi0 = simulator.machines()[0]!.config.scsi0!.replace(/size=\w+/, 'size=30G')
  simulator.editMachine(server.vmid, { config: { scsi0 } })
  await expect(page.getByText('Disk: 30 GiB instead of 10 GiB')).toBeVisible()

  await page.goto('/admin')
  const findings = page.getByRole('list', { name: 'Changed outside the panel' })
  const finding = findings.getByRole('listitem').filter({ hasText: server.name })
  await expect(finding).toContainText('Disk grown')
  await expectAccessible(page)
  await button(finding, 'Raise the limit').click()
  await confirm(page, 'Raise the limit')
  await expect(finding).toBeHidden()
  const { data } = await admin.call(getAdminServer, { params: { server: server.id } })
  expect(data.limits.disk).toBe(30 * GIB)
})
