import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  CHECKOUT,
  expect,
  expectUsableAnywhere,
  signIn,
  test,
  withoutSettings,
} from './support/index.ts'
import { button, confirm } from './support/screens.ts'

test('after a restore, an admin is led to the report and ends the pause', async ({
  startPanel,
  page,
}) => {
  const { panel, admin } = await startPanel()
  const file = join(panel.dataDir, 'earlier.backup')
  const berth = (...words: string[]) =>
    promisify(execFile)(
      process.execPath,
      ['--liftoff-only', join(CHECKOUT, 'scripts/bin.js'), ...words],
      { env: { ...withoutSettings(), BERTH_DATA_DIR: panel.dataDir } },
    )
  await berth('backup', file)
  const lost = await addInstalledServer(admin, await addUser(admin))
  await panel.stop()
  await berth('restore', file, '--replace')
  await panel.start()

  await signIn(page, ADMIN, panel.url)
  await page.goto(panel.url)
  await page.getByRole('link', { name: 'Read the report' }).click()
  const finding = page.getByRole('listitem').filter({ hasText: `VM ${lost.vmid}, not a server` })
  await expect(finding).toContainText(`Reserve ${lost.limits.addresses.ipv4[0]?.address} for it.`)
  await expectUsableAnywhere(page)

  await button(page, 'Accept report').click()
  await confirm(page, 'Accept report')
  await expect(page.getByText('Nothing is paused')).toBeVisible()
})
