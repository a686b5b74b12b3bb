import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import manifest from '../../package.json' with { type: 'json' }
import { addInstalledServer, addUser, CHECKOUT, expect, signIn } from '../support/index.ts'
import { run, test } from './checkout.ts'

/** A repository of the checkout's sources as they are now, with nothing installed or built. */
async function commitSources(repository: string) {
  const listed = await run(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    {
      cwd: CHECKOUT,
    },
  )
  for (const file of listed.stdout.split('\0')) {
    if (file && existsSync(join(CHECKOUT, file)))
      cpSync(join(CHECKOUT, file), join(repository, file))
  }
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false']
  const git = (...args: string[]) =>
    run('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: repository })
  await git('init')
  await git('add', '.')
  await git('commit', '-m', 'Berth')
  return `git+${pathToFileURL(repository).href}`
}

/** Without the names of built scripts, whose hashes depend on where they were built. */
function filesOf(installed: string) {
  return readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(installed, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith('node_modules/'))
    .map((path) => path.replace(/(\/dist\/(?:.*\/)?)[^/]+\.js\b/, '$1*.js'))
    .toSorted()
}

test("npm pack's file and a git URL install the same files, and berth serve --demo creates a server", async ({
  page,
  folder,
  startPanel,
}) => {
  test.setTimeout(900_000)
  const project = join(folder, 'project')
  mkdirSync(project)
  async function install(source: string) {
    await run('npm', ['install', '--prefix', project, '--no-audit', '--prefer-offline', source], {
      cwd: project,
      // npm 12 installs from git only when asked to.
      env: { ...process.env, npm_config_allow_git: 'root' },
    })
    return filesOf(join(project, 'node_modules/berth'))
  }
  const bin = join(project, 'node_modules/.bin/berth')

  await run('npm', ['pack', '--pack-destination', folder], { cwd: CHECKOUT })
  const fromFile = await install(join(folder, `berth-${manifest.version}.tgz`))
  expect((await run(bin, ['--version'])).stdout.trim()).toBe(manifest.version)

  // The dependencies stay, which spares npm most of its work.
  rmSync(join(project, 'node_modules/berth'), { recursive: true })
  const fromGit = await install(await commitSources(join(folder, 'repository')))
  expect(fromGit).toEqual(fromFile)

  // A file's name has its hash, so these are the checkout's bytes, wherever they were built.
  await run(bin, ['remotes', 'new', 'dns'], { cwd: folder })
  const packed = readdirSync(join(CHECKOUT, 'deploy/dist')).filter((file) => file.endsWith('.tgz'))
  expect(packed).toHaveLength(4)
  expect(readdirSync(join(folder, 'dns/vendor'))).toEqual(expect.arrayContaining(packed))
  expect(readdirSync(join(folder, 'dns'))).toEqual(expect.arrayContaining(['.gitignore', 'src']))

  const { panel, admin } = await startPanel({ bin })
  const customer = await addUser(admin)
  const server = await addInstalledServer(admin, customer)

  await signIn(page, customer, panel.url)
  await page.goto(`${panel.url}/servers`)
  await expect(page.getByRole('row', { name: server.name })).toContainText('Running')
  await page.goto(`${panel.url}/docs/remotes`)
  await expect(page.getByRole('heading', { name: 'Remotes', level: 1 })).toBeVisible()
  // The package has no sources, so these were read from the contracts' comments when it was built.
  const described = await page.request.get(`${panel.url}/api/openapi/application.json`)
  expect(await described.text()).toContain('The same as `uuid_short`.')
})
