import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type BuildOptions, temporaryFolder, writeRemote } from '@berth/deploy/testing'
import { expect, test } from 'vitest'
import { startSite, writeHost } from '../../web/testing/site.ts'
import { openWorkshop } from './testing/workshop.ts'

const owning = (...paths: string[]): BuildOptions => ({
  routes: paths.map((path) => ({ path, role: 'admin', module: 'page' })),
})

async function withStaging() {
  const workshop = openWorkshop({ BERTH_ENVIRONMENT: 'staging' })
  await workshop.ok('create staging')
  return workshop
}

test.each<[string, BuildOptions, string]>([
  [
    'range',
    { sdk: '^1.3.0' },
    'reports 1.0.0 needs @berth/sdk ^1.3.0, but Berth 1.2.3 provides 1.2.0. Upgrade Berth first',
  ],
  [
    'range',
    { singletons: { react: '^18.0.0' } },
    'needs react ^18.0.0, but Berth 1.2.3 provides 19.3.1. To go on, pin a version of reports that was built against Berth 1.2.3.',
  ],
  ['range', { singletons: { vue: '^3.0.0' } }, 'needs vue ^3.0.0, but Berth 1.2.3 provides none.'],
  [
    'names',
    { imports: { '@berth/sdk': ['callApi', 'useFlags'] } },
    'imports useFlags from @berth/sdk, which Berth 1.2.3 does not provide. Upgrade Berth first',
  ],
  [
    'endpoints',
    { endpoints: ['pools.list', 'pools.split'] },
    'calls pools.split, which the API of Berth 1.2.3 does not have. Upgrade Berth first',
  ],
  ['paths', owning('/IPAM/'), 'two owners: /ipam of ipam 1.0.0-h'],
  [
    'paths',
    owning('/a/:id', '/a/:key/:tab?'),
    '/a/:id of reports 1.0.0 and /a/:key of reports 1.0.0',
  ],
  ['paths', owning('/auth/login'), 'under /auth, which belongs to Berth'],
])('pin refuses by its %s check (%#)', async (check, options, message) => {
  const { run, publish, pins } = await withStaging()
  await publish('reports', '1.0.0', options)
  await publish('admin', '1.0.0')
  const { stdout, error } = await run('pin admin@1.0.0 reports@1.0.0 --json')

  expect(error?.message).toContain(message)
  expect(JSON.parse(stdout).problems).toEqual([
    { check, message: expect.stringContaining(message) },
  ])
  expect(pins('staging')).toEqual({})
})

test('a page moves between remotes in one command, and neither half can be undone alone', async () => {
  const { ok, refused, publish } = await withStaging()
  await publish('reports', '1.0.0', owning('/ipam', '/ipam/:pool/usage'))
  await publish('ipam', '2.0.0', owning('/ipam/:pool'))

  await ok('pin reports@1.0.0 ipam@2.0.0')
  expect(await refused('rollback ipam')).toContain('/ipam of reports 1.0.0')
  await ok('rollback')
})

test('a damaged version is refused and reported, blocks no other team, and can be mended', async () => {
  const { store, run, ok, refused, build, publish } = await withStaging()
  await publish('ipam', '1.0.0')
  await publish('admin', '1.0.0')
  await ok('create production')
  await ok('pin ipam@1.0.0')
  writeFileSync(join(store, 'remotes/ipam/1.0.0/pages/page.js'), '// 1.0.1')

  expect(await refused('promote staging production')).toMatch(
    /ipam 1\.0\.0 is damaged: .*pages\/page\.js does not match its hash.*it has sha384-.*, not sha384-.* Publish the same build again/,
  )
  await ok('pin admin@1.0.0')
  expect(await run('verify')).toMatchObject({
    failed: true,
    stdout: expect.stringContaining('FAILS'),
  })
  await ok('verify admin')
  expect(await ok('publish', build('ipam', { text: '1.0.0' }))).toContain('Mended')
  expect(await ok('verify')).toContain('Checked 2 pins against Berth 1.2.3: nothing breaks.')
})

test('verify tells which pins of which environments another Berth would break', async () => {
  const { run, ok, publish } = openWorkshop()
  await publish('ipam', '1.0.0', { singletons: { react: '^19.0.0' } })
  await publish('reports', '1.0.0')
  await publish('admin', '1.0.0')
  for (const environment of ['production', 'staging']) await ok(`create ${environment}`)
  await ok('pin ipam@1.0.0 admin@1.0.0 -e production')
  await ok('pin reports@1.0.0 -e staging')
  await ok('verify')

  const next = temporaryFolder()
  writeHost(next)
  const manifest = join(next, 'host/dist/host.json')
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('19.3.1', '20.0.0'))
  writeFileSync(join(next, 'package.json'), '{"version": "2.0.0"}')
  writeRemote(next, 'admin', owning('/admin', '/reports'))
  const { stdout, failed } = await run('verify --json --berth', next)

  const broken = JSON.parse(stdout).environments.flatMap(({ name, remotes }) =>
    remotes.flatMap((remote) => remote.problems.map(({ check }) => [name, remote.name, check])),
  )
  expect(broken).toEqual([
    ['production', 'ipam', 'range'],
    ['staging', 'reports', 'paths'],
  ])
  expect(failed).toBe(true)
  expect((await run('verify --berth', next)).stdout).toContain(
    '2 remotes would not load with Berth 2.0.0.',
  )
})

test('verify does not pass for an empty store, or a folder without a Berth', async () => {
  const { team, refused } = openWorkshop()
  expect(await refused('verify')).toContain('has no environment')
  expect(await refused('verify --berth', team)).toContain('holds no built Berth')
})

test('pins can be checked against a running panel', async () => {
  const { ok, refused, publish } = await withStaging()
  const { app, root } = await startSite()
  const address = await app.listen({ host: '127.0.0.1', port: 0 })
  await publish('reports', '1.0.0')
  expect(await refused('pin reports@1.0.0 --berth', address)).toContain('answers 404')

  writeHost(root)
  writeRemote(root, 'servers', owning('/reports'))
  expect(await refused('pin reports@1.0.0 --berth', `${address}/admin`)).toContain('of servers')
  await app.close()
  expect(await refused('pin reports@1.0.0 --berth', address)).toContain('does not answer')
  await ok('pin reports@1.0.0')
})

test('status and diff say what runs where, and what a promotion would bring', async () => {
  const { team, bundled, ok, json, publish } = openWorkshop()
  await publish('ipam', '1.0.0', { ...owning('/ipam', '/ipam/old'), endpoints: ['pools.list'] })
  await publish('ipam', '1.1.0', { ...owning('/ipam', '/ipam/new'), endpoints: ['pools.create'] })
  await ok('create production')
  await ok('create staging --previews')
  await ok('pin ipam@1.0.0 -e production')
  await ok('pin ipam@1.1.0 -e staging')

  expect((await ok('status')).replace(/ {2,}/g, ' ').split('\n')).toEqual([
    'production (revision 2)',
    ` admin ${bundled.admin.version} bundled ok`,
    ' ipam 1.0.0 pinned ok latest is 1.1.0',
    '',
    'staging (revision 2, previews on)',
    ` admin ${bundled.admin.version} bundled ok`,
    ' ipam 1.1.0 pinned ok',
    '',
  ])
  expect((await ok('diff production staging')).split('\n')).toEqual([
    'ipam: 1.0.0 → 1.1.0',
    '  + page /ipam/new',
    '  - page /ipam/old',
    '  + endpoint pools.create',
    '  - endpoint pools.list',
    'previews: on',
    '',
  ])
  expect(await ok('diff production staging admin')).toBe('No difference.\n')
  expect(await ok('diff production@1 production')).toContain('ipam: bundled → 1.0.0')
  writeFileSync(join(team, 'wanted.json'), '{"remotes": {"ipam": "1.0.0"}}')
  expect(await json('diff production', join(team, 'wanted.json'))).toMatchObject({ same: true })
})
