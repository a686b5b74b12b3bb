import { readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { clearLoadErrors } from '@berth/contracts'
import type { Page, Route } from '@playwright/test'
import {
  ADMIN,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
} from '../support/index.ts'
import { button, confirm, follow, pressEnter, rowOf, statusOf } from '../support/screens.ts'
import { test } from './checkout.ts'
import { firstRelease, remotesCommand } from './releases.ts'

const NOTICE = 'This panel has been updated.'

const heading = (page: Page, name: string) => page.getByRole('heading', { name, level: 1 })
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })

test('an admin follows a release, previews a version, and sees a refusal', async ({
  page,
  newPage,
  folder,
  startPanel,
  consoleErrors,
}) => {
  test.slow()
  const env = { BERTH_STORE: folder, BERTH_ENVIRONMENT: 'staging' }
  const berth = remotesCommand(env)
  const [servers, damaged] = await Promise.all([
    berth('publish', firstRelease('servers'), '--as', '1.1.0'),
    berth('publish', firstRelease('ipam'), '--as', '1.5.0'),
    berth('create', 'staging', '--previews'),
    berth('publish', firstRelease('admin'), '--as', '2.0.0'),
    berth('publish', firstRelease('ipam'), '--as', '1.4.0'),
  ])
  const file = join(folder, 'environments/staging.json')
  const force = (...pins: { name: string; version: string; hash: string }[]) => {
    const remotes = Object.fromEntries(
      pins.map(({ name, version, hash }) => [name, { version, hash }]),
    )
    writeFileSync(`${file}.next`, JSON.stringify({ remotes }))
    renameSync(`${file}.next`, file)
  }
  const { panel, admin } = await startPanel({ env, demo: false })
  await signIn(page, ADMIN, panel.url)
  await page.goto(`${panel.url}/admin/remotes`)
  await expect(rowOf(page, 'ipam')).toContainText('Bundled')

  await test.step('a release is offered, and a rollback takes the offer back', async () => {
    await berth('pin', 'ipam@1.4.0', '--by', 'ci', '--why', '<b>Faster</b> search')
    await expect(page.getByText(NOTICE)).toBeVisible()
    await expect(rowOf(page, 'ipam')).toContainText('Pinned')
    await expect(region(page, 'History').getByRole('listitem').first()).toHaveText(
      /Revision 2.*ci.*ipam no pin\s+1\.4\.0<b>Faster<\/b> search/,
    )
    await expectUsableAnywhere(page)

    const desktop = page.viewportSize()!
    await page.setViewportSize({ width: 390, height: 844 })
    const notice = (await statusOf(page, NOTICE).boundingBox())!
    const title = (await heading(page, 'Remotes').boundingBox())!
    expect(title.y).toBeGreaterThan(notice.y + notice.height)
    await page.setViewportSize(desktop)

    await pressEnter(button(page, 'Roll back to before revision 2'))
    const command = await page.getByRole('dialog').locator('code').innerText()
    await page.keyboard.press('Escape')
    await berth(...command.split(' ').slice(2))
    await expect(page.getByText(NOTICE)).toHaveCount(0)
  })

  await test.step('a preview of admin itself can be stopped when it is broken', async () => {
    const banner = region(page, 'Preview')
    await pressEnter(page.getByRole('table').getByRole('link', { name: 'admin' }))
    await pressEnter(button(page, 'Preview 2.0.0'))
    await pressEnter(button(page.getByRole('alertdialog'), 'Start preview'))
    await expect(banner).toContainText('Previewing admin 2.0.0.')
    await expect(rowOf(page, '2.0.0')).toContainText('Your preview')
    await expectUsableAnywhere(page)

    consoleErrors.allow(503)
    await page.route('**/remotes/admin/2.0.0/**', (route) => route.fulfill({ status: 503 }))
    await page.reload()
    await expect(heading(page, 'Something went wrong')).toBeVisible()
    await pressEnter(button(banner, 'Stop preview'))
    await expect(region(page, 'Load errors')).toContainText(/Entry file2\.0\.0.*answered 503/)
    await expect(banner).toHaveCount(0)
  })

  await test.step('a refused remote says why, and a broken store leaves the page open', async () => {
    const texts = join(folder, 'remotes/ipam/1.5.0/locales/en_US/ipam.json')
    writeFileSync(texts, `${readFileSync(texts, 'utf8')} `)
    force(damaged)
    await pressEnter(button(page, 'Dismiss'))
    await expect(page.getByText(NOTICE)).toHaveCount(0)
    await expect(page.getByRole('main')).toBeFocused()

    await page.goto(`${panel.url}/admin/ipam`)
    await expect(heading(page, 'This section is unavailable')).toBeVisible()
    await expect(page.getByRole('main')).toContainText('ipam 1.5.0 is damaged')
    await expect(button(page, 'Retry')).toHaveCount(0)
    await expectAccessible(page)

    writeFileSync(file, '{')
    renameSync(join(folder, 'claims'), join(folder, 'claims.away'))
    // A link to itself fails every read.
    symlinkSync('claims', join(folder, 'claims'))
    await follow(page, 'Remotes')
    await expect(page.getByText('The last good pins are kept')).toBeVisible()
    await expect(page.getByText('The store cannot be read')).toBeVisible()
    await expect(page.getByRole('alert')).toContainText(/ipam 1\.5\.0 is refused.*is damaged/)

    force()
    await follow(page, 'IPAM')
    await pressEnter(button(page.getByRole('main'), 'Refresh'))
    await expect(heading(page, 'Address pools')).toBeVisible()
  })

  await test.step('a tab without its stream hears by polling, and on reconnecting', async () => {
    const customer = await newPage()
    await signIn(customer, await addUser(admin), panel.url)
    await customer.clock.install()
    await customer.route('**/api/client/events', (route) => route.fulfill({ status: 503 }))
    const refused = customer.waitForResponse('**/api/client/events')
    await customer.goto(`${panel.url}/servers`)
    await refused

    force(servers)
    await customer.clock.fastForward(30_000)
    await expect(customer.getByText(NOTICE)).toBeVisible()
    force()
    await customer.unrouteAll()
    await customer.clock.fastForward(8000)
    await expect(customer.getByText(NOTICE)).toHaveCount(0)
  })
})

test("failures in a browser reach the admins' list, told apart by kind", async ({
  page,
  newPage,
  panel,
  admin,
  consoleErrors,
}) => {
  consoleErrors.allow(404, /integrity|TypeError|React Router/)
  await admin.call(clearLoadErrors, { params: { remote: 'ipam' } })
  const watcher = await newPage()
  await signIn(watcher, ADMIN, panel.url)
  await watcher.goto(`${panel.url}/admin/remotes/ipam`)
  const errors = region(watcher, 'Load errors').getByRole('listitem')
  await signIn(page, ADMIN)

  async function failWith(files: RegExp, reply: Parameters<Route['fulfill']>[0], expected: RegExp) {
    await page.route(files, (route) => route.fulfill(reply))
    await page.goto('/admin/ipam?q=secret')
    await expect(heading(page, 'Something went wrong')).toBeVisible()
    await expect(errors.first()).toHaveText(expected)
    await page.unroute(files)
  }
  const chunks = /\/remotes\/ipam\/[^/]+\/(?!remoteEntry).*\.js/
  await failWith(
    chunks,
    { status: 404 },
    /^Chunk.*1 report.*answered 404\.Page\/admin\/ipamBrowser.*Chrome/,
  )
  const altered = { contentType: 'text/javascript', body: '// altered' }
  await failWith(/\/ipam\/.*remoteEntry/, altered, /^Integrity.*remoteEntry/)
  await failWith(
    /\/api\/admin\/address-pools/,
    { json: { data: [null], meta: {} } },
    /^Crash.*TypeError/,
  )

  await expectUsableAnywhere(watcher)
  await button(watcher, 'Clear errors').click()
  await confirm(watcher, 'Clear errors')
  await expect(errors).toHaveCount(0)
})

test('a sign-in page whose script an upgrade removed offers a refresh', async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(404)
  await page.goto('/auth/login')
  await page.route('/assets/password*', (route) => route.fulfill({ status: 404 }))
  await page.getByRole('link', { name: 'Forgot password?' }).click()
  await expect(button(page, 'Refresh')).toBeVisible()
  await page.unrouteAll()
  await button(page, 'Refresh').click()
  await expect(heading(page, 'Forgot password')).toBeVisible()
})
