import {
  addAddresses,
  createAddressPool,
  getFirewall,
  getFirewallEnforcement,
  updateFirewall,
} from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  unique,
} from './support/index.ts'
import { test as base } from './support/own-node.ts'
import {
  button,
  choose,
  confirm,
  field,
  fill,
  follow,
  pickFromMenu,
  pressEnter,
} from './support/screens.ts'

const OWN = '192.0.2.10'
const MARKUP = '<b>Büro</b>, #2'

const test = base.extend({
  server: async ({ admin, page, ownNode }, provide) => {
    const pool = await admin.call(createAddressPool, {
      body: { name: unique('pool'), node_ids: [ownNode.node.id] },
    })
    await admin.call(addAddresses, {
      params: { pool: pool.data.id },
      body: { address: OWN, cidr: 24, gateway: '192.0.2.1' },
    })
    const owner = await addUser(admin)
    await signIn(page, owner)
    await provide(await addInstalledServer(admin, owner, ownNode.placement))
  },
})

function inbound(port: number, source = '198.51.100.7') {
  return { direction: 'in', protocol: 'tcp', port, source, destination: OWN } as const
}

function changes(page: Page) {
  return page.getByRole('region', { name: 'Changes' })
}

async function expectSaved(page: Page) {
  await expect(changes(page)).toContainText('Saved.')
}

test('a customer builds a firewall, and the node filters by it', async ({
  page,
  server,
  simulator,
}) => {
  const verdicts = () =>
    [inbound(22), inbound(443), inbound(443, '203.0.113.9'), inbound(5432)].map((packet) =>
      simulator.verdictOn(server.vmid, packet),
    )
  const rows = page.getByRole('table', { name: 'Inbound' }).getByRole('row')
  await page.goto(`/servers/${server.id}`)
  await follow(page, 'Firewall')
  await expect(page.getByRole('region', { name: 'Anti-spoofing' })).toContainText(OWN)

  await choose(page, 'Default inbound policy', 'Drop')
  await expect(changes(page)).toContainText('block SSH (port 22) for everyone')
  await pickFromMenu(page, 'Presets', 'Allow SSH (22)')
  await expect(changes(page)).not.toContainText('block SSH')
  await pickFromMenu(page, 'Presets', 'Allow web (80, 443)')
  await pickFromMenu(page, 'Presets', 'Allow ping (ICMP)')

  await button(page, 'Add inbound rule').click()
  const dialog = page.getByRole('dialog', { name: 'Add a rule' })
  await choose(page, 'Action', 'Reject')
  await fill(dialog, { Ports: '80 – 443', Source: '203.0.113.77/24, 2001:DB8::1', Comment: MARKUP })
  await button(dialog, 'Add rule').click()
  await expect(field(dialog, 'Source')).toHaveAccessibleDescription(/Must be all IPv4 or all IPv6/)
  await expectUsableAnywhere(page)
  await field(dialog, 'Source').fill('203.0.113.77/24')
  await page.keyboard.press('Enter')
  await expect(rows.nth(4)).toContainText(`TCP 80-443from 203.0.113.0/24${MARKUP}`)
  await expect(button(page, 'Add inbound rule')).toBeFocused()
  expect(verdicts()).toEqual(['ACCEPT', 'ACCEPT', 'ACCEPT', 'ACCEPT'])

  await pressEnter(button(page, 'Move inbound rule 4 up'))
  await page.keyboard.press('Enter')
  await expect(button(page, 'Move inbound rule 2 up')).toBeFocused()
  await expect(rows.nth(2)).toContainText('Reject')
  await pressEnter(button(page, 'Save changes'))
  await expectSaved(page)
  expect(verdicts()).toEqual(['ACCEPT', 'ACCEPT', 'REJECT', 'DROP'])
  const ping6 = {
    direction: 'in',
    protocol: 'icmp',
    source: '2001:db8::1',
    destination: '2001:db8::2',
  }
  expect(simulator.passes(server.vmid, ping6)).toBe(true)
  await expectAccessible(page)

  await page.setViewportSize({ width: 390, height: 800 })
  await page.emulateMedia({ colorScheme: 'dark' })
  await pickFromMenu(page, 'Actions for inbound rule 1', 'Edit')
  await field(page.getByRole('dialog', { name: 'Edit the rule' }), 'Source').fill('203.0.113.0/24')
  await button(page, 'Update rule').click()
  await pickFromMenu(page, 'Actions for inbound rule 2', 'Disable')
  await pickFromMenu(page, 'Actions for inbound rule 4', 'Delete')
  await expect(rows).toHaveCount(4)
  await expectAccessible(page)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await button(page, 'Save changes').click()
  await expect(page.getByRole('alertdialog')).toContainText('for some addresses')
  await confirm(page, 'Save and block SSH')
  await expectSaved(page)
  expect(verdicts()).toEqual(['DROP', 'ACCEPT', 'ACCEPT', 'DROP'])
  expect(simulator.passes(server.vmid, ping6)).toBe(false)
})

test('changes survive a conflict and a node that is down', async ({
  page,
  admin,
  server,
  simulator,
  consoleErrors,
  newPage,
}) => {
  consoleErrors.allow(409, 503)
  const params = { server: server.id }
  const stored = async () => (await admin.call(getFirewall, { params })).data
  const saveElsewhere = async (outbound_policy: 'drop' | 'reject') =>
    admin.call(updateFirewall, { params, body: { ...(await stored()), outbound_policy } })
  const outbound = page.getByRole('combobox', { name: 'Default outbound policy' })

  simulator.switchClusterFirewall(false)
  await page.goto(`/servers/${server.id}/firewall`)
  await expect(page.getByText('This firewall has no effect at the moment')).toBeVisible()
  const adminPage = await newPage()
  await signIn(adminPage, ADMIN)
  await adminPage.goto(`/admin/nodes/${server.node_id}/settings`)
  await button(adminPage, 'Test connection').click()
  await expect(adminPage.getByText("The cluster's firewall is off")).toBeVisible()
  await adminPage.close()
  simulator.switchClusterFirewall(true)
  await saveElsewhere('drop')
  await expect(outbound).toHaveText('Drop')

  await pickFromMenu(page, 'Presets', 'Allow SSH (22)')
  await choose(page, 'Default inbound policy', 'Reject')
  await saveElsewhere('reject')
  await button(page, 'Save changes').click()
  await expect(changes(page)).toContainText('changed elsewhere')
  await follow(page, 'Overview')
  await button(page, 'Keep editing').click()

  const comeBack = simulator.faults.goOffline()
  await button(page, 'Save mine anyway').click()
  await expect(changes(page)).toContainText(/Could not save.*be reached/)
  const outage = page.getByRole('alert').filter({ hasText: 'These are the rules as last saved' })
  await expect(outage).toBeVisible()
  expect(await stored()).toMatchObject({ inbound_policy: 'accept', rules: [] })
  const noRoute = { status: 595, message: 'No route to host', times: Infinity }
  comeBack()
  await expect(() => admin.call(getFirewallEnforcement, { params })).toPass()
  // Before the save, since the answer that follows it would be kept for a while.
  const mend = simulator.faults.refuse(/cluster\/firewall/, noRoute)
  await button(changes(page), 'Retry').click()
  await expectSaved(page)
  const verdicts = [22, 23].map((port) => simulator.verdictOn(server.vmid, inbound(port)))
  expect(verdicts).toEqual(['ACCEPT', 'REJECT'])

  await page.reload()
  await expect(page.getByRole('table', { name: 'Inbound' })).toContainText('TCP 22')
  await button(outage, 'Retry').focus()
  mend()
  await page.keyboard.press('Enter')
  await expect(outage).toBeHidden()
})
