import { getAdminServer, suspendServer } from '@berth/contracts'
import {
  addServer,
  addUser,
  ADMIN,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
  waitUntilInstalled,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import {
  button,
  choose,
  confirm,
  follow,
  pickFromMenu,
  pressEnter,
  rowOf,
  statusOf,
} from './support/screens.ts'

test('an admin reads the log of a hung install, cancels it and retries it', async ({
  page,
  admin,
  ownNode: { simulator, placement },
  consoleErrors,
}) => {
  const clone = simulator.faults.holdNextTask('qmclone')
  await signIn(page, ADMIN)
  await page.goto('/admin')
  await follow(page, 'Operations')
  const server = await addServer(admin, await addUser(admin), { ...placement, limits: SMALL })
  await clone.started
  simulator.faults.printInTask(['<img src=x> transferred 1.0 GiB'])

  const row = rowOf(page, server.name)
  await expect(row).toContainText('Copying the template')
  await row.getByRole('link', { name: 'Installation' }).press('Enter')
  const log = page.getByRole('log', { name: 'Task log' })
  await expect(log).toContainText('<img src=x> transferred 1.0 GiB')

  const dialog = page.getByRole('alertdialog')
  await pressEnter(button(page, 'Cancel operation'))
  await expect(dialog).toContainText('The unfinished VM is removed')
  await pressEnter(button(dialog, 'Cancel operation'))
  await expect(page.getByText('An administrator cancelled this.')).toBeVisible()
  await expect(log).toContainText('TASK ERROR: interrupted by signal')
  await expect(button(page, 'Retry operation')).toBeVisible()
  expect(simulator.machines()).toEqual([])

  await test.step('with the node down, only the log is missing', async () => {
    consoleErrors.allow(503)
    const mend = simulator.faults.goOffline()
    await page.reload()
    await expect(page.getByText('The log could not be read')).toBeVisible()
    await expect(page.getByRole('list', { name: 'Steps' })).toBeVisible()
    await expectAccessible(page)
    mend()
  })

  await test.step('the overview leads to it, and a retry to its successor', async () => {
    const cancelled = page.url()
    await follow(page, 'Admin Dashboard')
    const attention = page.getByRole('table', { name: 'Needs attention' })
    await rowOf(attention, server.name)
      .getByRole('link', { name: /cancelled/ })
      .click()
    await expect(page).toHaveURL(cancelled)
    await pressEnter(button(page, 'Retry operation'))
    await pressEnter(button(dialog, 'Retry operation'))
    await expect(page.getByText('Succeeded', { exact: true })).toBeVisible({ timeout: 30_000 })
    expect(simulator.machines()).toMatchObject([{ status: 'running' }])

    await page.getByRole('link', { name: 'This server’s operations' }).click()
    await expect(row).toHaveCount(2)
    await choose(page, 'State', 'Cancelled')
    await expect(row).toHaveCount(1)
    await button(page, `Actions for Installation of ${server.name}`).click()
    await expect(page.getByRole('menuitem', { name: /Retry/ })).toContainText('latest operation')
    await page.keyboard.press('Escape')
  })

  await test.step("a deletion is cancelled from the server's page", async () => {
    const destroy = simulator.faults.holdNextTask('qmdestroy')
    await page.goto(`/admin/servers?q=${server.name}`)
    await pickFromMenu(page, `Actions for ${server.name}`, 'Delete server')
    await confirm(page, 'Delete server', server.name)
    await destroy.started
    await page.getByRole('link', { name: server.name, exact: true }).click()
    await button(page, 'Cancel operation').click()
    await confirm(page, 'Cancel operation')
    await expect(button(page, 'Delete again')).toBeVisible()
    const { data } = await admin.call(getAdminServer, { params: { server: server.uuid } })
    expect(data.status).toBe('deletion_failed')
    expect(simulator.machines()).toHaveLength(1)
  })

  await page.goto('/admin')
  await page.getByRole('link', { name: 'All activity' }).click()
  await choose(page, 'Event', 'Operation cancelled')
  await expect(rowOf(page, server.name)).toHaveText([/cancel the delete/, /cancel the install/])
})

test('a bulk action names the servers that it refuses, and goes ahead for the rest', async ({
  page,
  admin,
  ownNode: { simulator, node, placement },
}) => {
  const owner = await addUser(admin)
  const servers = []
  for (const name of ['bulk-c', 'bulk-b', 'bulk-a']) {
    servers.unshift(await addServer(admin, owner, { ...placement, limits: SMALL, name }))
  }
  for (const server of servers) await waitUntilInstalled(admin, server)
  await admin.call(suspendServer, { params: { server: servers[1]!.uuid } })
  const states = () =>
    servers.map(({ vmid }) => simulator.machines().find((vm) => vm.vmid === vmid)?.status)
  const bar = page.getByRole('group', { name: 'Actions for the selection' })
  const dialog = page.getByRole('alertdialog')

  await signIn(page, ADMIN)
  await page.goto(`/admin/nodes/${node.id}/servers`)
  await page.getByRole('checkbox', { name: 'Select bulk-a' }).focus()
  for (const key of ['Space', 'ArrowDown', 'Space']) await page.keyboard.press(key)
  await expect(bar).toContainText('2 selected (at most 100)')
  for (const key of ['Enter', 'Tab', 'Enter']) await page.keyboard.press(key)
  await expect(dialog).toContainText('Shut down 2 servers?')
  await expect(dialog).toContainText('bulk-a and bulk-b')
  await pressEnter(button(dialog, 'Shut down'))

  const report = statusOf(page, 'accepted for')
  await expect(report).toContainText('Shut down: accepted for 1 of 2 servers')
  await expect(report.getByRole('listitem')).toHaveText('bulk-b: This server is suspended.')
  await expect(page.locator(':focus')).toContainText('accepted for')
  await expect(bar).toContainText('1 selected')
  await expect.poll(states).toEqual(['stopped', 'stopped', 'running'])
  await expectUsableAnywhere(page)

  await page.goto(`/admin/users/${owner.id}/servers`)
  await page.getByRole('checkbox', { name: 'Select all on this page' }).check()
  await button(bar, 'Suspend').click()
  await confirm(page, 'Suspend')
  await expect(report).toContainText('Suspend: accepted for 3 of 3 servers')
  await expect(page.locator(':focus')).toContainText('accepted for')
  await expect(bar).toBeHidden()
  await expect.poll(states).toEqual(['stopped', 'stopped', 'stopped'])
})
