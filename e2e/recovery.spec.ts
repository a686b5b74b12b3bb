import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { deleteServer } from '@berth/contracts'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  CHECKOUT,
  expect,
  expectUsableAnywhere,
  signIn,
  test,
} from './support/index.ts'
import { button, confirm } from './support/screens.ts'

/** A real restore makes a new embedded database, which takes longer than all the rest. */
const PAUSE = `import { PGlite } from '@electric-sql/pglite'
const db = await PGlite.create(process.argv[1])
await db.query('insert into recovery (backup_taken_at) values (now())')
await db.close()`

test('after a restore, an admin is led to the report and ends the pause', async ({
  startPanel,
  page,
}) => {
  const { panel, admin } = await startPanel()
  const lost = await addInstalledServer(admin, await addUser(admin))
  await admin.call(deleteServer, { params: { server: lost.uuid }, body: { no_purge: true } })
  await panel.stop()
  const script = ['--liftoff-only', '--input-type=module', '--eval', PAUSE]
  execFileSync(process.execPath, [...script, join(panel.dataDir, 'database')], { cwd: CHECKOUT })
  await panel.start()

  await signIn(page, ADMIN, panel.url)
  await page.goto(panel.url)
  await page.getByRole('link', { name: 'Read the report' }).click()
  const finding = page.getByRole('listitem').filter({ hasText: `VM ${lost.vmid}, not a server` })
  await expect(finding).toContainText('never give out its VMID')
  await expectUsableAnywhere(page)

  await button(page, 'Accept report').click()
  await confirm(page, 'Accept report')
  await expect(page.getByText('Nothing is paused')).toBeVisible()
})
