import { createBackup, getBackupSummary, getServerState, listBackups } from '@berth/contracts'
import type { Page } from '@playwright/test'
import {
  addInstalledServer,
  addUser,
  type Api,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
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
  rowOf,
} from './support/screens.ts'

const MARKUP = '<b>Before</b> the upgrade'

const test = base.extend<{ own: Awaited<ReturnType<typeof signInAsOwner>> }>({
  own: async ({ page, admin, ownNode }, provide) => {
    await provide(await signInAsOwner(page, admin, ownNode.placement))
  },
})

async function signInAsOwner(page: Page, admin: Api, placement: object) {
  const user = await addUser(admin)
  const limits = { ...SMALL, backups: 2 }
  const server = await addInstalledServer(admin, user, {
    ...placement,
    limits,
    start_on_completion: true,
  })
  return { user, server, api: await signIn(page, user), params: { server: server.id } }
}

test('a customer makes a locked backup, restores it to a running server, and deletes it', async ({
  page,
  newPage,
  simulator,
  own: { server, user },
}) => {
  const vm = () => simulator.machines()[0]!
  const menu = `Actions for ${MARKUP}`
  simulator.editMachine(server.vmid, { files: { '/data': 'good' } })
  const watcher = await newPage()
  await signIn(watcher, user)
  await watcher.goto(`/servers/${server.id}/backups`)
  await expect(watcher.getByRole('heading', { name: 'No backups yet' })).toBeVisible()
  await page.goto(`/servers/${server.id}`)
  await follow(page, 'Backups')

  const backup = simulator.faults.holdNextTask('vzdump')
  await button(page, 'Create backup').click()
  const panel = page.getByRole('dialog', { name: 'Create backup' })
  await fill(panel, { Name: MARKUP })
  await choose(page, 'Compression', 'gzip')
  await field(panel, 'Locked').check()
  await expectAccessible(page)
  await field(panel, 'Name').press('Enter')
  await expect(rowOf(watcher, MARKUP)).toContainText('In progress')
  await expect(page.getByText('A backup is running')).toBeVisible()
  await expect(button(page, 'Restart')).toBeDisabled()
  await expect(button(page, 'Force stop')).toBeEnabled()
  await expectAccessible(page)
  backup.release()
  await expect(rowOf(watcher, MARKUP)).toContainText('Complete')
  await watcher.close()
  await expect(page.getByRole('meter', { name: 'Slots used' })).toContainText('1 of 2')
  expect(simulator.archives()).toMatchObject([{ format: 'vma.gz', isProtected: true }])

  simulator.editMachine(server.vmid, { files: { '/data': 'broken' } })
  const restore = simulator.faults.holdNextTask('qmrestore')
  await pickFromMenu(page, menu, 'Restore')
  const dialog = page.getByRole('alertdialog')
  await expect(button(dialog, 'Shut down')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(button(page, menu)).toBeFocused()
  await pickFromMenu(page, menu, 'Restore')
  await dialog.getByRole('textbox').fill(server.name.replace('-', '–'))
  await expect(button(dialog, 'Restore backup')).toBeDisabled()
  await expectUsableAnywhere(page)
  await pressEnter(button(dialog, 'Shut down'))
  await expect(button(dialog, 'Restore backup')).toBeEnabled()
  await page.keyboard.press('Enter')
  await expect(
    page.getByText('Your server is being restored from a backup. This can take from 1-15 minutes.'),
  ).toBeVisible()
  await expect(
    page.getByRole('listitem').filter({ hasText: 'Restoring the disk' }),
  ).toHaveAttribute('aria-current', 'step')
  await expectAccessible(page)
  restore.release()
  await expect(page).toHaveURL(`/servers/${server.id}`)
  expect(vm()).toMatchObject({ status: 'running', files: { '/data': 'good' } })

  await follow(page, 'Backups')
  await button(page, menu).click()
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toContainText('Unlock it first.')
  await page.getByRole('menuitem', { name: 'Unlock', exact: true }).click()
  await expect(rowOf(page, MARKUP).getByRole('img', { name: 'Locked' })).toHaveCount(0)
  await pickFromMenu(page, menu, 'Delete')
  await confirm(page, 'Delete backup')
  await expect(page.getByRole('heading', { name: 'No backups yet' })).toBeVisible()
  await expect.poll(() => simulator.archives()).toEqual([])
})

test.describe(() => {
  test.use({
    viewport: { width: 390, height: 844 },
    colorScheme: 'dark',
    timezoneId: 'Asia/Kolkata',
  })

  test('on a phone: a schedule, a failed backup, and a node that is down', async ({
    page,
    simulator,
    consoleErrors,
    own: { api, params },
  }) => {
    consoleErrors.allow(422, 503)
    simulator.faults.failNextTask('vzdump', 'No space left on device')
    await api.call(createBackup, { params, body: { name: 'Doomed', is_locked: true } })
    await page.goto(`/servers/${params.server}/backups/schedule`)
    const panel = page.getByRole('dialog', { name: 'Backup schedule' })
    await field(panel, 'Weekly').check()
    await choose(page, 'Day', 'Monday')
    await choose(page, 'Time zone', 'Asia/Tokyo')
    await fill(panel, { Time: '9 pm', 'Backups to keep': '3' })
    await button(panel, 'Save schedule').click()
    await expect(panel).toContainText('Must be at most 2')
    await expectAccessible(page)
    await fill(panel, { 'Backups to keep': '2' })
    await button(panel, 'Save schedule').click()
    const schedule = page.getByRole('region', { name: 'Schedule' })
    await expect(schedule).toContainText('Every Monday at 21:00 (Asia/Tokyo)')
    await expect(schedule).toContainText(/5:30\sPM/)
    await expect(rowOf(page, 'Doomed')).toContainText('run out of disk space')
    await expect(page.getByRole('meter', { name: 'Slots used' })).toContainText('0 of 2')
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
    await expectAccessible(page)

    // A server that is being looked at is read often, so its node's outage shows sooner.
    await api.call(getServerState, { params })
    const comeBack = simulator.faults.goOffline()
    const outage = page.getByRole('alert').filter({ hasText: 'You can see what is here' })
    await button(outage, 'Retry').click({ timeout: 30_000 })
    await button(page, 'Create backup').click()
    await button(page.getByRole('dialog'), 'Create backup').click()
    await expect(page.getByRole('dialog')).toContainText('node cannot be reached')
    await button(page.getByRole('dialog'), 'Cancel').click()
    expect((await api.call(listBackups, { params })).data).toHaveLength(1)
    await expectAccessible(page)
    comeBack()

    await button(schedule, 'Turn off').click()
    await confirm(page, 'Turn off')
    await expect(button(schedule, 'Set up schedule')).toBeVisible()
    expect((await api.call(getBackupSummary, { params })).data.schedule).toBeNull()
    await expect(outage).toHaveCount(0, { timeout: 30_000 })
  })
})
