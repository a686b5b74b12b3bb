import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { contentHash } from '@berth/build/manifest'
import type { Page } from '@playwright/test'
import { ADMIN, expect, signIn } from '../support/index.ts'
import { test } from './checkout.ts'
import { firstRelease, remotesCommand, SECOND, secondRelease } from './releases.ts'

const title = (page: Page) => page.getByRole('heading', { level: 1 })
const sidebarLink = (page: Page, name: string) =>
  page.getByRole('complementary').getByRole('link', { name, exact: true })
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'))

function recordScripts(page: Page) {
  const paths: string[] = []
  page.on('request', (request) => {
    if (request.resourceType() === 'script') paths.push(new URL(request.url()).pathname)
  })
  return paths
}

test('staging and production run their own versions, a release shows on the next load, and open tabs keep theirs', async ({
  page: production,
  newPage,
  folder,
  startPanel,
}) => {
  const remotes = remotesCommand({ BERTH_STORE: folder })
  await Promise.all([
    remotes('publish', firstRelease('admin'), '--as', '1.0.0'),
    secondRelease().then((build) => remotes('publish', build, '--as', '1.1.0')),
  ])
  async function openOn(page: Page, environment: string, version: string) {
    const file = join(folder, `${environment}.json`)
    writeFileSync(file, JSON.stringify({ remotes: { admin: version } }))
    await remotes('apply', file)
    const env = { BERTH_STORE: folder, BERTH_ENVIRONMENT: environment }
    const { panel } = await startPanel({ env, demo: false })
    const scripts = recordScripts(page)
    await signIn(page, ADMIN, panel.url)
    await page.goto(`${panel.url}/admin/users`)
    await expect(title(page)).toHaveText('Users')
    return { url: panel.url, host: scripts.find((path) => path.startsWith('/assets/main.')) }
  }
  const staging = await newPage()
  const [inStaging, inProduction] = await Promise.all([
    openOn(staging, 'staging', '1.1.0'),
    openOn(production, 'production', '1.0.0'),
  ])
  await expect(staging.getByText(SECOND.line)).toBeVisible()
  await expect(production.getByText(SECOND.line)).toHaveCount(0)
  expect(inStaging.host).toMatch(/\.js$/)
  expect(inProduction.host).toBe(inStaging.host)
  await staging.close()

  // It has loaded nothing of the remote, not even its texts.
  const oldTab = await production.context().newPage()
  const oldScripts = recordScripts(oldTab)
  await oldTab.goto(`${inProduction.url}/admin/nodes`)
  await expect(title(oldTab)).toHaveText('Nodes')
  expect(oldScripts.filter((path) => path.includes('/admin/'))).toEqual([])

  await remotes('promote', 'staging', 'production')
  await production.reload()
  await expect(production.getByText(SECOND.line)).toBeVisible()

  await sidebarLink(oldTab, 'Tokens').click()
  await expect(title(oldTab)).toHaveText('Tokens')
  await sidebarLink(oldTab, 'Users').click()
  await expect(title(oldTab)).toHaveText('Users')
  await expect(oldTab.getByText(SECOND.line)).toHaveCount(0)
  expect(new Set(oldScripts.flatMap((path) => /\/admin\/([^/]+)/.exec(path)?.[1] ?? []))).toEqual(
    new Set(['1.0.0']),
  )
  await expect(oldTab.getByText('This panel has been updated.')).toBeVisible()
  await oldTab.getByRole('button', { name: 'Refresh' }).click()
  await expect(oldTab.getByText(SECOND.line)).toBeVisible()

  await remotes('rollback', '--env', 'production')
  await production.reload()
  await expect(title(production)).toHaveText('Users')
  await expect(production.getByText(SECOND.line)).toHaveCount(0)
  await sidebarLink(oldTab, 'Tokens').click()
  await expect(title(oldTab)).toHaveText(SECOND.tokensTitle)
})

/** The real build of `admin`, saying of itself that it needs the next major version of the SDK. */
function needingNextSdk(folder: string) {
  cpSync(join(firstRelease('admin'), 'dist'), folder, { recursive: true })
  const { version, hash: _, ...content } = readJson(join(folder, 'remote.json'))
  content.declaration.sdk = content.singletons['@berth/sdk'] = '^2.0.0'
  const manifest = { version, hash: contentHash(content), ...content }
  writeFileSync(join(folder, 'remote.json'), JSON.stringify(manifest))
  return folder
}

const ALTERED_LINE = SECOND.line.replace('T', 't')

/** Changes one letter of a text in the page of users, which is as valid a script as before. */
function alterOneByte(version: string) {
  const scripts: string[] = readJson(join(version, 'remote.json')).modules.users
  const path = scripts
    .map((file) => join(version, file))
    .find((script) => readFileSync(script, 'utf8').includes(SECOND.line))!
  writeFileSync(path, readFileSync(path, 'utf8').replace(SECOND.line, ALTERED_LINE))
  return path
}

test('an incompatible or altered remote never runs, and fails alone', async ({
  page,
  folder,
  startPanel,
  consoleErrors,
}) => {
  const env = { BERTH_STORE: join(folder, 'store'), BERTH_ENVIRONMENT: 'production' }
  const remotes = remotesCommand(env)
  const second = await secondRelease()
  const [incompatible, altered] = await Promise.all([
    remotes('publish', needingNextSdk(join(folder, 'next')), '--as', '2.0.0'),
    remotes('publish', second, '--as', '1.1.0'),
    remotes('create', 'production'),
  ])
  const { panel } = await startPanel({ env, demo: false })
  const scripts = recordScripts(page)
  await signIn(page, ADMIN, panel.url)

  async function expectOnlyItsSectionFails(heading: string, reason: RegExp) {
    await page.goto(`${panel.url}/admin/users`)
    await expect(title(page)).toHaveText(heading)
    await expect(page.getByRole('main')).toContainText(reason)
    await expect(page.getByText(ALTERED_LINE)).toHaveCount(0)
    await sidebarLink(page, 'Nodes').click()
    await expect(title(page)).toHaveText('Nodes')
  }
  async function expectRefused({ version, hash }, reason: RegExp) {
    await expect(remotes('pin', `admin@${version}`)).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(reason),
    })
    const file = join(env.BERTH_STORE, 'environments/production.json')
    writeFileSync(file, JSON.stringify({ remotes: { admin: { version, hash } } }))
    await expectOnlyItsSectionFails('This section is unavailable', reason)
    expect(scripts.filter((path) => path.startsWith('/remotes/admin/'))).toEqual([])
  }

  await expectRefused(incompatible, /needs @berth\/sdk \^2\.0\.0, but Berth \S+ provides 1\./)
  alterOneByte(join(env.BERTH_STORE, 'remotes/admin/1.1.0'))
  await expectRefused(altered, /admin 1\.1\.0 is damaged: .* does not match its hash/)

  // Mended in the store, and altered again after the panel has checked it: the browser refuses it.
  await remotes('publish', second, '--as', '1.1.0')
  await page.request.get(`${panel.url}/admin/users`)
  const copy = alterOneByte(join(panel.dataDir, 'cache/remotes/admin/1.1.0'))
  for (const compressed of ['br', 'gz']) rmSync(`${copy}.${compressed}`)
  consoleErrors.allow(/Failed to find a valid digest in the 'integrity' attribute/)
  await expectOnlyItsSectionFails('Something went wrong', /Retry/)
  await sidebarLink(page, 'Tokens').click()
  await expect(title(page)).toHaveText(SECOND.tokensTitle)
})
