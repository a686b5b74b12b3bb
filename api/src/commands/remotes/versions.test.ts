import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { temporaryFolder } from '@berth/deploy/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { DAY } from '../../durations.ts'
import { openWorkshop } from './testing/workshop.ts'

test("publishes under the package's version, once, and refuses other bytes under it", async () => {
  const { store, team, ok, refused, json, build } = openWorkshop()
  build('ipam', {})
  const folder = join(team, 'remotes/ipam')

  expect(await ok('publish', folder)).toBe(`Published ipam 1.0.0 to ${store}.\n`)
  expect(await json('publish', join(folder, 'dist'))).toEqual({
    name: 'ipam',
    version: '1.0.0',
    hash: expect.stringMatching(/^[0-9a-f]{64}$/),
    result: 'unchanged',
  })
  build('ipam', { text: 'other' })
  expect(await refused('publish', folder)).toMatch(
    /ipam 1\.0\.0 was already given to other content: the store has the hash \w{12}, and this build \w{12}\..*--as/,
  )
  expect(readFileSync(join(store, 'remotes/ipam/1.0.0/pages/page.js'), 'utf8')).toBe('// first')
  expect(await json('publish', folder, '--as', ' V1.0.1 ')).toMatchObject({ version: '1.0.1' })
  expect(await ok('versions')).toMatch(/^ipam {2}1\.0\.1 .*UTC.*\nipam {2}1\.0\.0 /)
})

test('names what is wrong with a folder or a version', async () => {
  const { team, refused, build } = openWorkshop()
  expect(await refused('publish', team)).toContain('there is no dist/remote.json. Build it first')
  const folder = build('ipam', {})
  expect(await refused('publish', folder, '--as', '../1')).toContain('such as 1.4.0')
  expect(await refused('publish', folder, '--as', '1.0.0-h0123456789ab')).toContain('another build')
  expect(await refused('versions ipam')).toContain('There is no remote "ipam"')
})

test('a data folder that a command makes is private', async () => {
  const dataDir = join(temporaryFolder(), 'data')
  const { publish } = openWorkshop({ BERTH_STORE: '', BERTH_DATA_DIR: dataDir })
  await publish('ipam', '1.0.0')

  expect(statSync(dataDir).mode & 0o777).toBe(0o700)
  expect(readdirSync(join(dataDir, 'remotes/ipam'))).toEqual(['1.0.0'])
})

function skipDays(days: number) {
  onTestFinished(() => void vi.useRealTimers())
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY })
}

test('prune spares what is pinned, was recently, or would be rolled back to', async () => {
  const { store, ok, refused, json, publish, pins } = openWorkshop()
  for (const patch of [0, 1, 2, 3, 4, 5]) await publish('ipam', `1.0.${patch}`)
  await publish('admin', '1.0.0')
  await ok('create staging')
  await ok('create production')
  await ok('pin ipam@1.0.0 -e production')
  for (const patch of [1, 2]) await ok(`pin ipam@1.0.${patch} -e staging`)
  expect(await json('prune')).toMatchObject({ removed: [] })

  skipDays(40)
  for (const patch of [3, 4]) await ok(`pin ipam@1.0.${patch} -e staging`)
  const planned = await json('prune ipam --dry-run')
  expect(readdirSync(join(store, 'remotes/ipam'))).toHaveLength(6)
  const { removed, spared } = await json('prune ipam')

  expect(removed).toEqual(planned.removed)
  expect(Object.fromEntries(spared.map(({ version, reason }) => [version, reason]))).toEqual({
    '1.0.0': 'pinned in production',
    '1.0.2': 'recently pinned in staging',
    '1.0.3': 'what a rollback would restore in staging',
    '1.0.4': 'pinned in staging',
  })
  expect(readdirSync(join(store, 'remotes/ipam'))).toEqual(['1.0.0', '1.0.2', '1.0.3', '1.0.4'])
  expect(await ok('prune --keep-days 0')).toContain('Removed 2 versions, and kept 3.')
  expect(existsSync(join(store, 'remotes/admin'))).toBe(false)

  await ok('rollback -e staging')
  expect(await refused('rollback -e staging')).toMatch(/ipam 1\.0\.2 is not in .* pruned/)
  await expect(publish('ipam', '1.0.2', { text: 'other' })).rejects.toThrow('even if it was pruned')
  await publish('ipam', '1.0.2')
  await ok('rollback -e staging')
  expect(pins('staging')).toEqual({ ipam: '1.0.2' })
})

test('prune removes nothing while an environment cannot be read', async () => {
  const { store, ok, refused, publish, fileOf } = openWorkshop()
  await publish('ipam', '1.0.0')
  await ok('create production')
  writeFileSync(fileOf('production'), '{')
  skipDays(40)

  expect(await refused('prune')).toContain('production.json: Invalid JSON')
  expect(readdirSync(join(store, 'remotes/ipam'))).toEqual(['1.0.0'])
})

test('prune leaves an upload an hour to finish', async () => {
  const { store, json, publish } = openWorkshop()
  await publish('ipam', '1.0.0')
  rmSync(join(store, 'remotes/ipam/1.0.0/remote.json'))

  expect((await json('prune --keep-days 0')).spared[0].reason).toContain('may still finish')
  skipDays(0.05)
  expect((await json('prune --keep-days 0')).removed).toEqual([{ name: 'ipam', version: '1.0.0' }])
})
