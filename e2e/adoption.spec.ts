import { addAddresses, createAddressPool, getAdminServer, importMachines } from '@berth/contracts'
import { ADMIN, addUser, expect, expectUsableAnywhere, signIn, unique } from './support/index.ts'
import { test } from './support/own-node.ts'
import {
  button,
  choose,
  chooseByKeyboard,
  confirm,
  field,
  pressEnter,
  rowOf,
} from './support/screens.ts'

const FOREIGN = '[berth installation=another server=theirs vmid=205]'

test('an admin imports VMs by keyboard and accepts one, which frees its owner to edit', async ({
  page,
  newPage,
  admin,
  ownNode: { node, simulator },
}) => {
  const owner = await addUser(admin)
  const pool = await admin.call(createAddressPool, {
    body: { name: unique('pool'), node_ids: [node.id] },
  })
  await admin.call(addAddresses, {
    params: { pool: pool.data.id },
    body: { address: '192.0.2.5', cidr: 24, gateway: '192.0.2.1' },
  })
  simulator.plant(201, 'tidy')
  simulator.plant(202, 'legacy')
  simulator.plant(204, 'locked')
  simulator.plant(205, 'dhcp', { config: { description: FOREIGN, memory: '4096' } })

  // So that the preloaded list cannot grow stale on a busy machine, before its page is drawn.
  await page.clock.setFixedTime(Date.now())
  await signIn(page, ADMIN)
  await page.goto(`/admin/nodes/${node.id}/servers`)
  const listings: string[] = []
  page.on('request', (request) => {
    if (request.url().endsWith('/unmanaged-vms')) listings.push(request.url())
  })
  await pressEnter(page.getByRole('link', { name: 'Adopt VMs' }))
  await expect(rowOf(page, 'shop.example.com')).toContainText('192.0.2.5')
  await expect(rowOf(page, 'archive')).toContainText('It is locked (backup).')
  await expect(rowOf(page, 'build')).toContainText('Managed by another Berth installation.')
  await field(page, 'Select all').press('Space')
  await expect(page.getByText('These VMs exceed the node’s free capacity')).toBeVisible()
  expect(listings).toHaveLength(1)
  await pressEnter(button(page, 'Adopt 3 VMs'))
  await chooseByKeyboard(page, 'One owner for all', owner.email)
  await expectUsableAnywhere(page)
  await pressEnter(button(page.getByRole('dialog'), 'Adopt 3 VMs'))

  await expect(page.getByRole('heading', { name: '2 of 3 adopted' })).toBeVisible()
  const results = page.getByRole('table', { name: 'Result' })
  await expect(rowOf(results, 'build')).toContainText('Confirm the takeover')
  await expect(rowOf(results, 'mail')).toContainText('203.0.113.25 is in no pool of this node.')
  await expect(page.getByRole('table', { name: 'Unmanaged VMs' }).getByRole('row')).toHaveCount(3)
  const writes = () => simulator.requests.filter(({ method }) => method !== 'GET')
  expect(writes().map(({ parameters }) => Object.keys(parameters))).toEqual(
    Array(2).fill(['description', 'digest']),
  )

  await pressEnter(rowOf(results, 'mail').getByRole('link', { name: 'Review changes' }))
  await expect(page.getByRole('list', { name: 'Could cut it off' })).toContainText(
    /203\.0\.113\.25.*adapters are unplugged.*net1.*GROUP monitoring/,
  )
  await expectUsableAnywhere(page)

  const customer = await newPage()
  await signIn(customer, owner)
  await customer.goto(`${new URL(page.url()).pathname.replace('/admin', '')}/settings/hardware`)
  const notice = customer.getByText('Settings are read-only for now')
  await expect(notice).toBeVisible()
  await expect(customer.getByRole('button', { name: 'Shut down' })).toBeEnabled()

  await pressEnter(button(page, 'Accept'))
  await expect(page.getByRole('alertdialog')).toContainText('4 of the listed changes could cut')
  await pressEnter(button(page.getByRole('alertdialog'), 'Accept'))
  await expect(page.getByText('Not yet accepted')).toBeHidden()
  await expect(notice).toBeHidden()
  await customer.close()
  await expect.poll(() => simulator.machines()[1]?.config.net1).toContain('link_down=1')
  expect(writes().filter(({ path }) => path.includes('/status/'))).toEqual([])
})

test('the create form adopts a VM, and the VMID card swaps it for another', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { node, simulator },
}) => {
  const owner = await addUser(admin)
  simulator.plant(201, 'tidy')
  simulator.plant(205, 'dhcp', { config: { description: FOREIGN } })
  const notes = () => simulator.machines().map(({ config }) => config.description)

  await signIn(page, ADMIN)
  await page.goto(`/admin/servers/new?node=${node.id}&user=${owner.id}`)
  await field(page, 'Name').fill('half-typed')
  await page.getByText('Adopt an existing VM').click()
  await button(page, 'Discard changes').click()
  await choose(page, 'VM', 'shop')
  await expect(field(page, 'Name')).toHaveValue('shop.example.com')
  await button(page, 'Adopt VM').click()
  await expect(page.getByText('192.0.2.5 is in no pool of this node.')).toBeVisible()
  await button(page, 'Read VM again').click()
  await confirm(page, 'Read VM again')
  await expect(page.getByRole('alertdialog')).toBeHidden()
  const server = new URL(page.url()).pathname.split('/').at(-1) ?? ''
  const { uuid } = (await admin.call(getAdminServer, { params: { server } })).data
  expect(notes()[0]).toContain(uuid)

  consoleErrors.allow(422)
  await page.goto(`/admin/servers/${server}/settings/general`)
  await button(page, 'Change VMID').click()
  const dialog = page.getByRole('dialog')
  await field(dialog, 'VMID').fill('205')
  await button(dialog, 'Adopt VM').click()
  await expect(dialog).toContainText('VM 205 is managed by another Berth installation.')
  await expectUsableAnywhere(page)
  await dialog.getByRole('checkbox').check()
  await button(dialog, 'Adopt VM').click()
  await expect(page.getByText('DHCP and SLAAC stop working')).toBeVisible()
  expect(notes().map((text) => text?.includes(uuid))).toEqual([false, true])
})

test('with the node down, the list and the review say so and recover', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { node, simulator },
}) => {
  simulator.plant(201, 'tidy')
  const { data } = await admin.call(importMachines, {
    params: { node: node.id },
    body: { machines: [{ vmid: 201, user_id: (await addUser(admin)).id }] },
  })
  consoleErrors.allow(503)
  const comeBack = simulator.faults.goOffline()
  await signIn(page, ADMIN)
  await page.goto(`/admin/servers/${data[0]?.server?.id}`)
  const review = page.getByRole('region', { name: 'Accept this adopted server' })
  await expect(button(review, 'Retry')).toBeVisible()
  await page.goto(`/admin/nodes/${node.id}/servers/adopt`)
  await expect(button(page, 'Retry')).toBeVisible()

  comeBack()
  await expect(async () => {
    if (await button(page, 'Retry').isVisible()) await button(page, 'Retry').click({ timeout: 500 })
    await expect(page.getByText('No unmanaged VMs')).toBeVisible({ timeout: 500 })
  }).toPass()
})
