import { GIB } from '@berth/contracts'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  expect,
  expectAccessible,
  signIn,
} from './support/index.ts'
import { register, test } from './support/own-node.ts'
import { button, confirm } from './support/screens.ts'

test.use({ peers: { names: ['second'], storage: 'lvmthin' } })

test('an admin moves a server, then empties its node for maintenance', async ({
  admin,
  page,
  ownNode: { simulator, node: first, placement },
}) => {
  const [peer] = simulator.peers
  const second = await register(admin, peer, first.location_id)
  const limits = { cpu: 1, memory: GIB, disk: 20 * GIB }
  const server = await addInstalledServer(admin, await addUser(admin), { ...placement, limits })
  await signIn(page, ADMIN)
  const dialog = page.getByRole('dialog')

  const held = simulator.faults.holdNextTask('qmigrate')
  await page.goto(`/admin/servers/${server.id}`)
  await button(page, 'Move').click()
  await expect(dialog.getByRole('radio', { name: second.name })).toBeChecked()
  await expect(dialog.getByRole('radio').last()).toBeDisabled()
  await expect(dialog).toContainText('only to another member of its own cluster')
  await button(dialog, 'Move server').click()
  await expect(page.getByText(`Moving to ${second.name}`)).toBeVisible()
  await expect(button(page, 'Restart')).toHaveAccessibleDescription('Wait for the move to end.')
  await held.started
  held.release()
  await page.getByRole('link', { name: second.name }).click()

  peer.faults.failNextTask('qmigrate', 'mirroring error')
  await button(page, 'Start maintenance').click()
  await button(dialog, 'Start maintenance').click()
  const remaining = page.getByRole('list', { name: 'Servers still on the node' })
  await expect(remaining).toContainText(new RegExp(`${first.name}: .*mirroring error`))
  await expectAccessible(page)
  await button(page, 'Try again').click()
  await expect(page.getByText('All servers have left.')).toBeVisible()
  await button(page, 'End maintenance').click()
  await confirm(page, 'End maintenance')
  await expect(button(page, 'Start maintenance')).toBeVisible()
})
