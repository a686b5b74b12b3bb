import {
  addInstalledServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  SMALL,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import {
  button,
  confirm,
  field,
  follow,
  pickFromMenu,
  pressEnter,
  rowOf,
} from './support/screens.ts'

const FIRST = 'Before <i>upgrade</i>'

test('a customer takes snapshots, rolls back and deletes one', async ({
  page,
  admin,
  ownNode: { simulator, placement },
  consoleErrors,
}) => {
  const owner = await addUser(admin)
  const limits = { ...SMALL, snapshots: 2 }
  const server = await addInstalledServer(admin, owner, { ...placement, limits })
  const machine = () => simulator.machines()[0]
  const write = (text: string) => simulator.editMachine(server.vmid, { files: { '/data': text } })
  async function take(name: string) {
    await pressEnter(button(page, 'Take snapshot'))
    await field(page.getByRole('dialog'), 'Name').fill(name)
    if (name === FIRST) await expectUsableAnywhere(page)
    await page.keyboard.press('Enter')
    await expect(rowOf(page, name)).toContainText('Ready')
  }
  async function rollBack() {
    await pickFromMenu(page, `Actions for ${FIRST}`, 'Roll back')
    await expect(button(page.getByRole('alertdialog'), 'Roll back')).toBeDisabled()
    await confirm(page, 'Roll back', server.name)
  }

  await signIn(page, owner)
  await page.goto(`/servers/${server.id}`)
  await follow(page, 'Backups')
  await page.getByRole('link', { name: 'Snapshots', exact: true }).click()
  await expect(page.getByRole('heading', { name: 'No snapshots yet' })).toBeVisible()
  write('then')
  await take(FIRST)
  write('now')
  await take('Second')
  expect(machine().snapshots).toHaveLength(2)
  await expect(button(page, 'Take snapshot')).toHaveAccessibleDescription(/Every slot is in use/)
  await expectAccessible(page)

  await page.setViewportSize({ width: 390, height: 800 })
  await page.emulateMedia({ colorScheme: 'dark' })
  simulator.faults.limitSnapshots('newest_only')
  await rollBack()
  await expect(page.getByText('Delete the newer snapshots')).toBeVisible()
  await page.goto(`/servers/${server.id}/backups/snapshots`)
  await expect(rowOf(page, 'Second')).toBeVisible()
  await expectAccessible(page)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await pickFromMenu(page, 'Actions for Second', 'Delete')
  await confirm(page, 'Delete snapshot')
  await expect(page.getByRole('table', { name: 'Snapshots' }).getByRole('row')).toHaveCount(2)
  expect(machine().snapshots).toHaveLength(1)

  const rollback = simulator.faults.holdNextTask('qmrollback')
  await rollBack()
  await expect(
    page.getByText(
      'Your server is being restored from a snapshot. This can take from 1-15 minutes.',
    ),
  ).toBeVisible()
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText('Rolling the disk back')
  rollback.release()
  await expect(page.getByText('being restored from a snapshot')).toBeHidden()
  expect(machine()).toMatchObject({ status: 'running', files: { '/data': 'then' } })

  consoleErrors.allow(503)
  await page.goto(`/servers/${server.id}/backups/snapshots`)
  await expect(rowOf(page, FIRST)).toBeVisible()
  simulator.faults.goOffline()
  await pickFromMenu(page, `Actions for ${FIRST}`, 'Roll back')
  await confirm(page, 'Roll back', server.name)
  await expect(page.getByRole('alertdialog')).toContainText('cannot be reached')
  await page.keyboard.press('Escape')
  await expect(button(page.getByRole('alert'), 'Retry')).toBeVisible()
  await expect(rowOf(page, FIRST)).toContainText('Ready')
  await expect(page.getByText('being restored from a snapshot')).toBeHidden()
})
