import { createHash } from 'node:crypto'
import { createIso } from '@berth/contracts'
import { ADMIN, expect, expectUsableAnywhere, signIn } from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, confirm, field, pickFromMenu, pressEnter, rowOf } from './support/screens.ts'

const HOUR = 3_600_000
const LINK = 'https://mirror.example.com/rescue-12.iso'

test.beforeEach(({ page }) => signIn(page, ADMIN))

test('an ISO is downloaded by keyboard, shows its progress, and is deleted with its file', async ({
  page,
  nodeClock,
  ownNode: { node, simulator },
}) => {
  const digest = createHash('sha256').update(LINK).digest('hex')
  const panel = page.getByRole('dialog')
  await page.goto(`/admin/nodes/${node.id}/isos/new`)
  await expect(panel.getByRole('radio', { name: 'Download from a link' })).toBeFocused()
  await page.keyboard.press('Tab')
  await page.keyboard.insertText(LINK.replace('//', '//me:hunter2@'))
  await page.keyboard.press('Tab')
  await page.keyboard.insertText(`${digest.toUpperCase()} *rescue-12.iso`)
  await expect(field(panel, 'Link')).toHaveAccessibleDescription(/finds a file of [\d.]+ .iB/)
  await expect(field(panel, 'Checksum')).toHaveAccessibleDescription(/Read as SHA-256/)
  await expect(field(panel, 'File name')).toHaveValue('rescue-12.iso')
  await expectUsableAnywhere(page)
  simulator.faults.slowNextTask('download', HOUR)
  await page.keyboard.press('Enter')

  const progress = page.getByRole('progressbar', { name: 'Downloading rescue-12' })
  await expect(progress).toHaveAttribute('aria-valuenow', '0')
  nodeClock.skip(HOUR * 0.55)
  await expect(progress).toHaveAttribute('aria-valuenow', /^[45]\d$/)
  nodeClock.skip(HOUR)
  await expect(rowOf(page, 'rescue-12')).toContainText('Ready')
  expect(simulator.isoFiles()).toContain('rescue-12.iso')

  await pickFromMenu(page, 'Actions for rescue-12', 'Delete')
  await expect(field(page, 'Also delete rescue-12.iso from the node')).toBeChecked()
  await confirm(page, 'Delete ISO')
  await expect(page.getByRole('heading', { name: 'No ISOs yet' })).toBeVisible()
  expect(simulator.isoFiles()).not.toContain('rescue-12.iso')
})

test('a failed download says why, is retried and cancelled; a node that is down offers Retry', async ({
  page,
  admin,
  consoleErrors,
  ownNode: { node, simulator },
}) => {
  const makeRoom = simulator.faults.fillIsoStorage()
  await admin.call(createIso, {
    params: { node: node.id },
    body: { name: 'Rescue', file_name: 'rescue.iso', link: LINK },
  })
  await page.goto(`/admin/nodes/${node.id}/isos`)
  const failure = page.getByRole('alert').filter({ hasText: 'Rescue could not be downloaded' })
  await expect(failure).toContainText('storage is full')
  await expectUsableAnywhere(page)

  makeRoom()
  const task = simulator.faults.holdNextTask('download')
  await pressEnter(button(failure, 'Retry'))
  await task.started
  await expect(failure).toHaveCount(0)
  await pickFromMenu(page, 'Actions for Rescue', 'Cancel download')
  await confirm(page, 'Cancel download')
  await expect(rowOf(page, 'Rescue')).toContainText('Cancelled')
  task.release()
  expect(simulator.isoFiles()).not.toContain('rescue.iso')

  consoleErrors.allow(503)
  simulator.faults.goOffline()
  const panel = page.getByRole('dialog')
  await page.getByRole('link', { name: 'Add ISO' }).click()
  await panel.getByRole('radio', { name: 'File on the node' }).check()
  await expect(panel.getByRole('alert')).toContainText('could not be listed')
  await expect(button(panel, 'Retry')).toBeVisible()
})
