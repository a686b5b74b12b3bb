import { appendFileSync, cpSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createLocation, listLocations } from '@berth/contracts'
import { copyEmptyDatabase } from '../support/empty-database.ts'
import { ADMIN, CHECKOUT, expect, expectAccessible, signIn } from '../support/index.ts'
import { follow, rowOf } from '../support/screens.ts'
import { addLine, changePage, copyBuiltCheckout, run, test } from './checkout.ts'
import { remotesCommand, SECOND, secondRelease } from './releases.ts'

test.describe.configure({ timeout: 600_000 })

let projects = ''
let lastInstalled: string | undefined
test.beforeAll(() => (projects = mkdtempSync(join(tmpdir(), 'berth-outside-'))))
test.afterAll(() => rmSync(projects, { recursive: true, force: true }))

/** A team's shell: nothing in it leads to the checkout's programs or libraries. */
function shell(store: string) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(BERTH_|NODE_PATH$|npm_(package|lifecycle|config_local_prefix))/.test(name),
  )
  const PATH = process.env.PATH!.replace(/[^:]*node_modules\/\.bin:/g, '')
  return { ...Object.fromEntries(inherited), PATH, NO_COLOR: '1', BERTH_STORE: store }
}

/** Runs `berth remotes new` and `npm install`. The project then uses the Berth that it installed. */
async function newProject(store: string, name: string, ...options: string[]) {
  const env = shell(store)
  const folder = join(projects, name)
  const npm = (...args: string[]) => run('npm', args, { cwd: folder, env })
  expect(await remotesCommand({})('new', name, '--dir', folder, ...options)).toEqual({
    name,
    folder,
  })

  // Most of the time goes into unpacking, so npm gets the last project's files to bring in line.
  if (lastInstalled) renameSync(join(lastInstalled, 'node_modules'), join(folder, 'node_modules'))
  lastInstalled = undefined
  await npm('install', '--prefer-offline', '--no-audit')
  lastInstalled = folder

  const bin = join(folder, 'node_modules/.bin/berth')
  return { folder, npm, bin, remotes: remotesCommand({ BERTH_STORE: store }, bin) }
}

test('a scaffolded remote adds a page, a sidebar entry and translations to a running panel', async ({
  page,
  newPage,
  folder: store,
  startPanel,
}) => {
  const { folder, npm, remotes } = await newProject(store, 'load-balancers')
  // The installed Berth packs itself to the bytes that it came from.
  expect(await remotes('vendor', folder)).toEqual({ changes: [] })
  await remotes('create', 'production')
  const { panel, admin } = await startPanel({
    demo: false,
    env: { BERTH_STORE: store, BERTH_ENVIRONMENT: 'production' },
  })
  await admin.call(createLocation, { body: { short_code: 'fra1' } })
  const hostScripts = () =>
    page
      .locator('script[src^="/assets/"][integrity]')
      .evaluateAll((scripts) => scripts.map((script) => script.getAttribute('integrity')))
  await signIn(page, ADMIN, panel.url)
  await page.goto(`${panel.url}/admin/users`)
  await expect(page.getByRole('heading', { name: 'Users' })).toBeVisible()
  await expect(page.getByRole('link', { name: 'Load balancers' })).toHaveCount(0)
  const hostBefore = readFileSync(join(CHECKOUT, 'host/dist/host.json'), 'utf8')

  await npm('run', 'types')
  expect((await npm('test')).stdout).toMatch(/Tests +2 passed/)
  await npm('run', 'release')
  await remotes('pin', 'load-balancers@0.1.0', '--env', 'production')

  await page.reload()
  await follow(page, 'Load balancers')
  await expect(page.getByText('How many servers each location holds.')).toBeVisible()
  await expect(page.getByLabel('Breadcrumbs')).toContainText('Load balancers')
  await expect(rowOf(page, 'fra1')).toBeVisible()
  await expectAccessible(page)
  const loaded = await hostScripts()
  expect(loaded).not.toEqual([])
  expect(Object.values(JSON.parse(hostBefore).files)).toEqual(expect.arrayContaining(loaded))

  const german = await newPage({ locale: 'de-DE' })
  await signIn(german, ADMIN, panel.url)
  await german.goto(`${panel.url}/admin/load-balancers`)
  await expect(german.getByText('Wie viele Server jeder Standort hat.')).toBeVisible()
  await expect(german.getByRole('columnheader', { name: 'Standort' })).toBeVisible()

  const built = JSON.parse(readFileSync(join(folder, 'dist/remote.json'), 'utf8'))
  expect(built.declaration.endpoints).toEqual([listLocations.id])

  appendFileSync(
    join(folder, 'src/pages/overview.tsx'),
    `export { useFetcher } from 'react-router'
    export { Portal } from '@ark-ui/react/portal'`,
  )
  const failure = await npm('run', 'build').catch((error) => error)
  const output = failure.stdout + failure.stderr
  expect(failure.code).toBe(1)
  expect(output).toContain('imports useFetcher from react-router, which the host does not provide')
  expect(output).toContain("the host's code would be bundled twice")
})

test('a copy of IPAM is released outside the repository, and its pin outlasts an upgrade of Berth', async ({
  page,
  folder: machine,
  startPanel,
}) => {
  const [store, dataDir, upgrade] = ['store', 'data', 'upgrade'].map((name) => join(machine, name))
  const original = join(CHECKOUT, 'remotes/ipam')
  const { folder, npm, bin, remotes } = await newProject(store, 'ipam', '--from', original)
  addLine(folder, 'pools', 'Released by its own team')
  await npm('run', 'types')
  expect((await npm('test')).stdout).toMatch(/Tests +\d\d+ passed/)
  await npm('run', 'release')
  const endpointsOf = (remote: string) =>
    JSON.parse(readFileSync(join(remote, 'dist/remote.json'), 'utf8')).declaration.endpoints
  expect(endpointsOf(folder)).toEqual(endpointsOf(original))
  await remotes('create', 'production')
  await remotes('pin', 'ipam@0.1.0', '--env', 'production')

  copyEmptyDatabase(dataDir)
  const settings = {
    dataDir,
    demo: false,
    env: { BERTH_STORE: store, BERTH_ENVIRONMENT: 'production' },
  }
  const { panel: before } = await startPanel({ ...settings, bin })
  await signIn(page, ADMIN, before.url)
  await page.goto(`${before.url}/admin/ipam`)
  await expect(page.getByText('Released by its own team')).toBeVisible()
  await expect(page.getByRole('link', { name: 'Create pool' }).first()).toBeVisible()
  await page.goto('about:blank')
  await before.stop()

  copyBuiltCheckout(upgrade)
  changePage(upgrade, '/admin/ipam', 'Bundled with the next Berth')
  await run('npm', ['run', 'build', '--', 'ipam'], { cwd: upgrade })
  cpSync(await secondRelease(), join(upgrade, 'remotes/admin/dist'), { recursive: true })
  const { panel: after } = await startPanel({ ...settings, bin: join(upgrade, 'scripts/bin.js') })

  await page.goto(`${after.url}/admin/users`)
  await expect(page.getByText(SECOND.line)).toBeVisible()
  await follow(page, 'IPAM')
  await expect(page.getByText('Released by its own team')).toBeVisible()
  await expect(page.getByText('Bundled with the next Berth')).toHaveCount(0)

  await remotes('pin', 'ipam@bundled', '--env', 'production')
  await page.reload()
  await expect(page.getByText('Bundled with the next Berth')).toBeVisible()
})
