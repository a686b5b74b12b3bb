import {
  createBackup,
  getAdminServer,
  restoreBackup,
  suspendServer,
  updateServer,
} from '@berth/contracts'
import {
  addInstalledServer,
  addServer,
  addUser,
  ADMIN,
  expect,
  expectUsableAnywhere,
  signIn,
  SMALL,
} from './support/index.ts'
import { test } from './support/own-node.ts'
import { button, confirm, follow, pickFromMenu, rowOf, statusOf } from './support/screens.ts'

const SUSPENDED =
  'This server is suspended. Contact your provider or system administrator for help.'

test("a suspension, its end and a new owner show in the customer's open page", async ({
  page,
  newPage,
  admin,
  consoleErrors,
  ownNode: { simulator, placement },
}) => {
  // A reading that is already on its way when the status changes is refused.
  consoleErrors.allow(404, 409)
  const user = await addUser(admin)
  const server = await addInstalledServer(admin, user, { ...placement, limits: SMALL })
  const state = page.getByRole('group', { name: 'State' })
  await signIn(page, user)
  await page.goto(`/servers/${server.id}`)
  await expect(state).toContainText('Running')

  const provider = await newPage()
  await signIn(provider, ADMIN)
  await provider.goto(`/admin/servers/${server.id}`)
  for (const [verb, vm] of [
    ['Suspend server', { status: 'stopped', config: { onboot: '0' } }],
    ['Unsuspend server', { status: 'running', config: { onboot: '1' } }],
  ] as const) {
    await pickFromMenu(provider, `More actions for ${server.name}`, verb)
    await confirm(provider, verb)
    await expect.poll(() => simulator.machines()).toMatchObject([vm])
    await expect(page.getByText(SUSPENDED)).toHaveCount(vm.status === 'stopped' ? 1 : 0)
    await expect(button(page, 'Restart')).toBeEnabled({ enabled: vm.status === 'running' })
    if (vm.status === 'stopped') await expectUsableAnywhere(page)
  }
  await expect(state).toContainText('Running')
  await provider.close()

  const params = { server: server.id }
  await admin.call(updateServer, { params, body: { user_id: (await addUser(admin)).id } })
  await expect(page.getByRole('heading', { name: 'Something went wrong' })).toBeVisible()
  await admin.call(updateServer, { params, body: { user_id: user.id } })
  await button(page, 'Retry').click()
  await expect(state).toContainText('Running')
})

test('an install closes every page of its server, and ends on the overview', async ({
  page,
  admin,
  ownNode: { simulator, placement },
}) => {
  const user = await addUser(admin)
  const clone = simulator.faults.holdNextTask('qmclone')
  const server = await addServer(admin, user, { ...placement, limits: SMALL })
  const params = { server: server.id }
  await signIn(page, user)
  await page.goto(`/servers/${server.id}/settings/network`)
  await expect(
    page.getByText('Your server is being installed. This can take from 1-15 minutes.'),
  ).toBeVisible()
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText(
    'Copying the template (in progress)',
  )
  await expectUsableAnywhere(page)

  await admin.call(suspendServer, { params })
  await expect(page.getByText(SUSPENDED)).toBeVisible()
  expect((await admin.call(getAdminServer, { params })).data.status).toBe('installing')

  clone.release()
  await expect(page).toHaveURL(`/servers/${server.id}`)
  await expect(page.getByText(SUSPENDED)).toBeVisible()
  await expect(page.getByText('Your server is being installed.')).toHaveCount(0)

  await page.goto('/activity')
  await expect(rowOf(page, 'Suspended').getByRole('img')).toHaveAccessibleName('Warning')
})

test("a lost connection is not blamed on the server's node", async ({
  page,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_FAILED/)
  const user = await addUser(admin)
  const server = await addInstalledServer(admin, user, { limits: SMALL })
  await signIn(page, user)
  await page.goto('/')
  await page.getByRole('heading', { name: server.name }).getByRole('link').click()
  await page.route('**/firewall/enforcement', (route) => route.abort())
  await follow(page, 'Firewall')
  const notice = statusOf(page, 'This page may be out of date')
  await expect(notice).toContainText('The panel could not be reached.')
  await expect(page.getByText('node cannot be reached')).toHaveCount(0)

  await page.unrouteAll()
  await expect(notice).toHaveCount(0)
})

test('a failed restore leads back to the backups', async ({
  page,
  admin,
  ownNode: { simulator, placement },
}) => {
  const user = await addUser(admin)
  const fields = { ...placement, limits: { ...SMALL, backups: 1 }, start_on_completion: false }
  const params = { server: (await addInstalledServer(admin, user, fields)).id }
  const api = await signIn(page, user)
  const { data: backup } = await api.call(createBackup, { params, body: { name: 'Good' } })
  simulator.faults.failNextTask('qmrestore')
  // Refused until the backup has ended.
  await expect(() =>
    api.call(restoreBackup, { params: { ...params, backup: backup.uuid }, body: {} }),
  ).toPass()

  await page.goto(`/servers/${params.server}`)
  await page.getByRole('alert').getByRole('link', { name: 'Go to backups' }).click()
  await expect(rowOf(page, 'Good')).toContainText('Complete')
})
