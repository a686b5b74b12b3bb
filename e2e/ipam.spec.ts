import { readFile } from 'node:fs/promises'
import {
  addAddresses,
  createAddressPool,
  getAddressPool,
  listAddressPools,
  listPoolAddresses,
} from '@berth/contracts'
import {
  addInstalledServer,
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
  choose,
  confirm,
  field,
  pickFromMenu,
  pressEnter,
  rowOf,
} from './support/screens.ts'

test('a pool is created and attached, and can be deleted once detached', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { node },
}) => {
  consoleErrors.allow(409)
  const tag = unique('pool')
  const name = `<u>${tag}</u>`
  const saved = async () =>
    (await admin.call(listAddressPools, { query: { 'filter[*]': tag } })).data
  const editor = page.getByRole('dialog', { name: 'Edit pool' })
  async function toggleNode() {
    await editor.getByRole('combobox', { name: 'Nodes' }).click()
    await page.getByRole('option', { name: node.name }).click()
    await page.keyboard.press('Escape')
    await editor.getByRole('button', { name: 'Save pool' }).click()
    await expect(editor).toHaveCount(0)
  }

  await signIn(page, ADMIN)
  await page.goto('/admin/ipam/new')
  await page.getByLabel('Name', { exact: true }).fill(name)
  await page.getByLabel('VLAN').fill('120')
  await page.getByRole('button', { name: 'Create pool' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name)
  await expect(page.getByText('This pool is not attached to a node')).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Attach a node' }).click()
  await toggleNode()
  await expect(page.getByRole('link', { name: node.name })).toBeVisible()
  await expect(page.getByText('This pool is not attached to a node')).toHaveCount(0)
  expect(await saved()).toMatchObject([{ name, vlan: 120, node_ids: [node.id] }])

  await page.goto(`/admin/ipam?q=${tag}`)
  await pickFromMenu(page, `Actions for ${name}`, 'Delete pool')
  await confirm(page, 'Delete pool')
  await expect(page.getByRole('alertdialog')).toContainText(`still attached to ${node.name}`)
  await confirm(page, 'Cancel')
  await pickFromMenu(page, `Actions for ${name}`, 'Edit pool')
  await toggleNode()
  await expect(page).toHaveURL(`/admin/ipam?q=${tag}`)
  await expect(page.getByRole('row', { name: tag })).toContainText('No node')
  await expectAccessible(page)

  await pickFromMenu(page, `Actions for ${name}`, 'Delete pool')
  await confirm(page, 'Delete pool')
  await expect(page.getByRole('heading', { name: 'No results' })).toBeVisible()
  expect(await saved()).toEqual([])
})

test('addresses are added as they are pasted, singly or as a counted range', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const { data: pool } = await admin.call(createAddressPool, { body: { name: unique('pool') } })
  const params = { pool: pool.id }
  await signIn(page, ADMIN)
  await page.goto(`/admin/address-pools/${pool.id}`)
  await expect(page).toHaveURL(`/admin/ipam/${pool.id}/addresses`)
  const open = page.getByRole('link', { name: 'Add addresses' }).first()
  const panel = page.getByRole('dialog', { name: 'Add addresses' })
  const box = (name: string) => panel.getByRole('textbox', { name, exact: true })

  await open.click()
  await box('Address').pressSequentially('198.51.100.10/28')
  await box('MAC address').fill('BC-24-11-00-00-0A')
  await expect(box('Prefix length')).toHaveValue('28')
  await box('Gateway').fill('fe80::1')
  await box('Gateway').press('Enter')
  await expect(box('Gateway')).toHaveAccessibleDescription('Must be an IPv4 address too.')
  await expect(box('Address')).toHaveValue('198.51.100.10')
  await expectAccessible(page)
  await box('Gateway').fill('198.51.100.1')
  await box('Gateway').press('Enter')
  await expect(page.getByRole('row', { name: '198.51.100.10' })).toContainText('bc:24:11:00:00:0a')

  await open.click()
  await box('Address').fill('10.0.0.0/8')
  await box('Gateway').fill('198.51.100.1')
  await expect(panel.getByRole('radio', { name: 'A range' })).toBeChecked()
  await expect(panel.getByRole('status')).toContainText('This range has 16,777,216 addresses.')
  await box('First address').fill('198.51.100.0/28')
  await expect(panel.getByRole('status')).toContainText('13 addresses to add')
  await box('First address').press('Enter')
  await expect(page.getByText('Added 12 addresses')).toBeVisible()
  await expect(page.getByText('Skipped 4')).toBeVisible()
  const { data } = await admin.call(listPoolAddresses, { params })
  expect(data.map(({ address, cidr }) => `${address}/${cidr}`)).toEqual(
    Array.from({ length: 13 }, (_, index) => `198.51.100.${index + 2}/28`),
  )

  await open.click()
  await panel.getByRole('radio', { name: 'IPv6 subnets' }).check()
  await box('Gateway').fill('fe80::1')
  await box('Block').fill('2001:db8:c::/55')
  await expect(panel.getByRole('status')).toContainText('512 subnets to add')
  await box('Block').press('Enter')
  await expect(panel).toHaveCount(0)

  const square = (name: string) => page.getByRole('toolbar').getByRole('button', { name })
  await square('198.51.100.2: Free').focus()
  await page.keyboard.press('Tab')
  await page.keyboard.press('ArrowRight')
  await expect(square('2001:db8:c:10::/60: 16 free')).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(square('2001:db8:c:10::/64: Free')).toBeFocused()
  await expect(page.getByRole('row')).toHaveCount(1 + 16)
  await page.keyboard.press('End')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('row')).toHaveText([/Address/, /2001:db8:c:1f::/])
  await pressEnter(button(page, 'Whole pool'))
  await expect(square('198.51.100.2: Free')).toBeFocused()

  await page.keyboard.press('Control+k')
  await page.keyboard.type('2001:DB8:C:1F::beef')
  await page.getByRole('option', { name: /^2001:db8:c:1f::/ }).click()
  await expect(rowOf(page, '2001:db8:c:1f::').getByRole('link')).toHaveText(pool.name)
  await expect(page.getByRole('row')).toHaveText([/Address/, /2001:db8:c:1f::/])
})

test('a spreadsheet is previewed, imported once it is right, and exported', async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const { data: pool } = await admin.call(createAddressPool, { body: { name: unique('pool') } })
  const panel = page.getByRole('dialog', { name: 'Import addresses' })
  async function upload(buffer: Buffer) {
    const chooser = page.waitForEvent('filechooser')
    await pressEnter(panel.getByRole('button', { name: 'Choose file' }))
    await (await chooser).setFiles({ name: 'pool.csv', mimeType: 'text/csv', buffer })
  }
  const sheet = (last: string) => `Rack 4\r\nIP;Note\r\n198.18.0.5/24;=Büro €\r\n;\r\n${last}\r\n`

  await signIn(page, ADMIN)
  await page.goto(`/admin/ipam/${pool.id}/addresses`)
  await pressEnter(page.getByRole('link', { name: 'Import CSV' }))
  await upload(Buffer.from('PK\u0003\u0004'))
  await expect(panel).toContainText('This is a workbook')

  await field(panel, 'Gateway').fill('198.18.0.1')
  await upload(Buffer.from(`\uFEFF${sheet('198180100200')}`, 'utf16le'))
  await expect(rowOf(panel, 'is a number').getByRole('cell').first()).toHaveText('5')
  await expect(button(panel, 'Check file')).toBeVisible()
  await expectAccessible(page)

  // A check saves nothing, and a refused file leaves nothing of the one before.
  const checked = page.waitForResponse((reply) => reply.request().method() === 'POST')
  await pressEnter(button(panel, 'Check file'))
  await checked
  await expect(button(panel, 'Check file')).toBeEnabled()
  await button(panel, 'Cancel').click()
  await button(page, 'Keep editing').click()
  await upload(Buffer.alloc(0))
  await expect(panel).toContainText('empty')
  await expect(rowOf(panel, 'is a number')).toHaveCount(0)

  await upload(Buffer.from(sheet('198.18.0.6/24').replace('€', '\u0080'), 'latin1'))
  await expect(rowOf(panel, '198.18.0.5/24')).toContainText('Reserved: =Büro €')
  await pressEnter(button(panel, 'Import 2 addresses'))
  await expect(panel).toHaveCount(0)
  await expect(rowOf(page, '198.18.0.5')).toContainText('=Büro €')

  const download = page.waitForEvent('download')
  await pressEnter(page.getByRole('link', { name: 'Export CSV' }))
  expect((await readFile(await (await download).path(), 'utf8')).split('\r\n').slice(1)).toEqual([
    "198.18.0.5,24,198.18.0.1,,'=Büro €,reserved,",
    '198.18.0.6,24,198.18.0.1,,,free,',
    '',
  ])
})

test('a node’s addresses are reserved, deleted, assigned, edited and released', async ({
  page,
  admin,
  ownNode: { node, placement, simulator },
}) => {
  const body = { name: unique('pool'), node_ids: [node.id] }
  const params = { pool: (await admin.call(createAddressPool, { body })).data.id }
  const range = { starting_address: '203.0.113.5', ending_address: '203.0.113.7' }
  await admin.call(addAddresses, {
    params,
    body: { is_bulk_action: true, ...range, cidr: 24, gateway: '203.0.113.1' },
  })
  await admin.call(addAddresses, {
    params,
    body: { address: '2001:db8:5::', cidr: 64, gateway: 'fe80::1' },
  })
  const server = await addInstalledServer(admin, await addUser(admin), {
    ...placement,
    limits: { ...SMALL, ipv4_count: 1 },
  })
  const counts = async () => (await admin.call(getAddressPool, { params })).data
  const row = (name: string) => page.getByRole('row', { name })

  await signIn(page, ADMIN)
  await page.goto(`/admin/nodes/${node.id}/addresses`)
  const owner = row('203.0.113.5').getByRole('link', { name: server.name })
  await expect(owner).toHaveAttribute('href', `/admin/servers/${server.uuid_short}`)
  await page.getByRole('button', { name: 'Actions for 203.0.113.5' }).click()
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toBeDisabled()
  await page.keyboard.press('Escape')

  await pickFromMenu(page, 'Actions for 203.0.113.6', 'Reserve')
  await page.getByLabel('Note').fill('<b>Router</b>')
  await page.getByRole('button', { name: 'Reserve address' }).click()
  await expect(row('203.0.113.6')).toContainText('<b>Router</b>')
  expect(await counts()).toMatchObject({ addresses_count: 4, addresses_used_count: 2 })
  await expectAccessible(page)

  await choose(page, 'Type', 'IPv4')
  await choose(page, 'State', 'Free')
  await expect(page.getByRole('row')).toHaveText([/Address/, /203\.0\.113\.7/])
  await pickFromMenu(page, 'Actions for 203.0.113.7', 'Delete')
  await confirm(page, 'Delete address')
  await page.getByRole('button', { name: 'Clear filters' }).click()
  await pickFromMenu(page, 'Actions for 203.0.113.6', 'Free')
  await confirm(page, 'Free address')
  await expect(row('203.0.113.6')).toContainText('Free')
  expect(await counts()).toMatchObject({ addresses_count: 3, addresses_used_count: 1 })

  const packet = { direction: 'out', protocol: 'icmp', destination: '192.0.2.1' } as const
  const maySendFrom = (source: string) => simulator.passes(server.vmid, { ...packet, source })
  await pickFromMenu(page, 'Actions for 203.0.113.6', 'Assign to a server')
  await choose(page, 'Server', server.name)
  await pressEnter(button(page, 'Assign address'))
  await expect.poll(() => maySendFrom('203.0.113.6')).toBe(true)

  await pickFromMenu(page, 'Actions for 203.0.113.6', 'Edit')
  await field(page, 'Address').fill('203.0.113.60/25')
  await expectAccessible(page)
  await field(page, 'Address').press('Enter')
  await expect(row('203.0.113.60')).toContainText('/25')
  await expect.poll(() => ['203.0.113.6', '203.0.113.60'].map(maySendFrom)).toEqual([false, true])

  await row('203.0.113.60').getByRole('link', { name: body.name }).click()
  await page.getByRole('link', { name: 'Edit pool' }).click()
  await field(page, 'VLAN').fill('30')
  await expect(page.getByRole('dialog')).toContainText('move to the new VLAN')
  await pressEnter(button(page, 'Save pool'))
  await expect(page.getByRole('dialog')).toHaveCount(0)
  const machine = () => simulator.machines().find(({ vmid }) => vmid === server.vmid)
  await expect.poll(() => machine()?.config.net0).toContain('tag=30')

  const mend = simulator.faults.goOffline()
  await pickFromMenu(page, 'Actions for 203.0.113.60', 'Release')
  await confirm(page, 'Release address')
  await expect(row('203.0.113.60')).toContainText('Being released')
  await expectUsableAnywhere(page)
  mend()
  await expect(row('203.0.113.60').getByText('Free', { exact: true })).toBeVisible({
    timeout: 30_000,
  })
  expect(maySendFrom('203.0.113.60')).toBe(false)
})
