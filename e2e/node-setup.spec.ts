import { listNodes, listTemplateGroups } from '@berth/contracts'
import {
  ADMIN,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  unique,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, field, fill } from './support/screens.ts'

test.use({ peers: { names: ['second'] } })

test('the set-up names each fault, keeps the choices over a new check, and adds a member later', async ({
  page,
  admin,
  consoleErrors,
  simulator,
}) => {
  consoleErrors.allow(422, 503)
  const [second] = simulator.peers
  const site = unique('site')
  const checkAgain = button(page, 'Check again').first()
  await signIn(page, ADMIN)
  await page.goto('/admin/nodes/new')

  await test.step('a node that is down, and a wrong secret', async () => {
    const comeBack = simulator.faults.goOffline()
    await fill(page, { Address: `${simulator.host}:${simulator.port}`, 'Token secret': 'wrong' })
    await button(page, 'Connect').click()
    await expect(page.getByRole('alert')).toContainText('Cannot connect to')
    comeBack()
    await button(page, 'Connect').click()
    await button(page, 'Trust and connect').click()
    await expect(field(page, 'Token secret')).toHaveAccessibleDescription(/refused the API token/)
  })

  await test.step('a token that lacks a privilege', async () => {
    const grant = simulator.faults.revokePrivileges('VM.Clone')
    await field(page, 'Token secret').fill(` ${simulator.secret} `)
    await button(page, 'Connect').click()
    await expect(page.getByRole('alert')).toContainText(/Missing: VM\.Clone\..*pveum role modify/)
    grant()
  })

  await test.step('the firewall, a template and a member that is down', async () => {
    simulator.switchClusterFirewall(false)
    simulator.editMachine(9001, { config: { ide0: null } })
    const comeBack = second.faults.goOffline()
    await checkAgain.click()
    await expect(page.getByText('pvesh set /cluster/firewall/options')).toBeVisible()
    await expect(page.getByText('qm set 9001 --ide2 local-lvm:cloudinit')).toBeVisible()
    await expect(page.getByRole('alert')).toContainText('This member does not answer')
    await page.getByRole('radio', { name: 'A new location' }).check()
    await fill(page, { 'Location code': site, Name: site })
    await page.getByRole('checkbox', { name: 'Ubuntu 24.04' }).uncheck()
    await expectUsableAnywhere(page)

    comeBack()
    simulator.editMachine(9001, { config: { ide2: 'local-lvm:vm-9001-cloudinit,media=cdrom' } })
    await checkAgain.click()
    await expect(button(page, 'Add 2 nodes')).toBeVisible()
    await page.getByRole('switch', { name: 'Add second' }).uncheck()
    await button(page, 'Add node').click()
    await expect(page).toHaveURL(/next/)
    const nextSteps = page.url()
    await page.getByRole('link', { name: 'Create pool' }).click()
    await field(page, 'Name').fill(site)
    await button(page, 'Create pool').click()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(site)
    await page.goto(nextSteps)
    await expect(page.getByRole('link', { name: 'Add addresses' })).toBeVisible()
    await expectAccessible(page)
    await page.getByRole('link', { name: 'Adopt VMs' }).click()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Adopt VMs')
    await page.goBack()

    const { data: nodes } = await admin.call(listNodes, { query: { 'filter[name]': site } })
    expect(nodes).toMatchObject([{ location_short_code: site, cluster: simulator.nodeName }])
    const groups = await admin.call(listTemplateGroups, { params: { node: nodes[0].id } })
    const offered = groups.data.flatMap(({ templates }) => templates.data.map(({ name }) => name))
    expect(offered).toEqual(['Debian 13', 'Debian 12', 'AlmaLinux 9'])
  })

  await test.step('the other member, with the stored token', async () => {
    await page.getByRole('table', { name: 'Nodes' }).getByRole('link', { name: site }).click()
    const members = page.getByRole('region', { name: 'Cluster simulated' })
    await expect(members).toContainText('secondNot added')
    await members.getByRole('link', { name: 'Add members' }).click()
    await expect(page.getByRole('combobox', { name: 'Location' })).toContainText(site)
    await field(page, 'Address').fill(`localhost:${simulator.port}`)
    await button(page, 'Add node').click()
    await expect(field(page, 'Address')).toHaveAccessibleDescription(/This is not second/)
    await field(page, 'Address').fill(`${second.host}:${second.port}`)
    await button(page, 'Add node').click()

    await page.getByRole('table', { name: 'Nodes' }).getByRole('link', { name: 'second' }).click()
    await expect(members.getByText('Online')).toHaveCount(2)
    simulator.faults.goOffline()
    await expect(members).toContainText(`secondOnlineThis nodesimulatedOffline${site}`)
  })
})
