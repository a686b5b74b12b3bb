import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { create, pin, prune, publish } from '../operations/index.ts'
import { temporaryFolder, writeFiles, writeRemote } from '../testing/builds.ts'
import { IN_STAGING, openStore } from '../testing/stores.ts'
import { buildIn, damageOf } from './build.ts'

const IPAM = { name: 'ipam', version: '1.0.0' }
const LATER = {
  remotes: [],
  keepDays: 30,
  dryRun: false,
  now: new Date(Date.now() + 40 * 86_400_000),
}

// A claim and its date, five files, and the manifest.
test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'an upload that breaks off at write %i is not pinnable, and publishing again finishes it',
  async (failing) => {
    const { store, context, faults, release } = openStore()
    await create(context, IN_STAGING, false)
    let writes = 0
    faults.before = (method) => {
      if ((method === 'write' || method === 'swap') && ++writes >= failing)
        throw new Error('cut off')
    }
    await expect(release('ipam', '1.0.0')).rejects.toThrow('cut off')
    faults.before = undefined

    expect(await store.versions()).toEqual([])
    await expect(pin(context, IN_STAGING, [IPAM])).rejects.toThrow('its upload broke off')
    expect(await release('ipam', '1.0.0')).toMatchObject({ result: 'added' })
    expect(await pin(context, IN_STAGING, [IPAM])).toMatchObject({ changed: true })
  },
)

test('of several builds published as one version at once, one wins, and it is whole', async () => {
  const { store } = openStore()
  const builds = ['a', 'b', 'c', 'd'].map((text) =>
    writeRemote(temporaryFolder(), 'ipam', { text }),
  )
  const results = await Promise.allSettled(
    builds.map(({ folder }) => publish(store, folder, '1.0.0')),
  )

  const winners = builds.filter((_, index) => results[index]?.status === 'fulfilled')
  const stored = (await store.find(IPAM))!
  expect(winners.map(({ hash }) => hash)).toEqual([stored.manifest.hash])
  expect(await damageOf(stored)).toBeNull()
})

test('a version without a claim is listed, keeps its content, and stays taken once pruned', async () => {
  const { folder, store, context, release } = openStore()
  const { hash } = await release('ipam', '1.0.0')
  const forgetClaims = () => rmSync(join(folder, 'claims'), { recursive: true })
  forgetClaims()

  const [listed] = await store.versions()
  expect(listed).toMatchObject({ ...IPAM, hash })
  expect(listed.publishedAt.getFullYear()).toBeGreaterThan(2000)
  await expect(release('ipam', '1.0.0', { text: 'other' })).rejects.toThrow('other content')
  forgetClaims()
  expect((await prune(context, LATER)).removed).toEqual([IPAM])
  await expect(release('ipam', '1.0.0', { text: 'other' })).rejects.toThrow('other content')
})

test('a version that is pinned while prune is about to remove it stays', async () => {
  const { store, context, faults, release } = openStore()
  await release('ipam', '1.0.0')
  await create(context, IN_STAGING, false)
  faults.before = async (method) => {
    if (method !== 'remove') return
    faults.before = undefined
    await pin(context, IN_STAGING, [IPAM])
  }

  expect((await prune(context, LATER)).spared).toEqual([{ ...IPAM, reason: 'pinned a moment ago' }])
  expect(await damageOf((await store.find(IPAM))!)).toBeNull()
})

test('a pin whose version is pruned between its checks and its write says so', async () => {
  const { context, faults, release } = openStore()
  await release('ipam', '1.0.0')
  await create(context, IN_STAGING, false)
  faults.before = async (method) => {
    if (method !== 'swap') return
    faults.before = undefined
    await prune(context, LATER)
  }

  await expect(pin(context, IN_STAGING, [IPAM])).rejects.toThrow('pruned at the same moment')
})

test.each([
  [
    'an altered file',
    (path) => writeFileSync(path, '// altered'),
    /page\.js does not match its hash/,
  ],
  ['a missing file', (path) => rmSync(path), /page\.js is missing/],
])('stores nothing of a build with %s', async (_, damage, message) => {
  const { folder, store } = openStore()
  const built = writeRemote(temporaryFolder(), 'ipam')
  damage(join(built.folder, 'pages/page.js'))

  await expect(publish(store, built.folder, null)).rejects.toThrow(message)
  expect(readdirSync(folder)).toEqual([])
})

test.each([
  ['an edited declaration', '"user"', '"admin"', /was changed after it was built/],
  ['a file outside its folder', '"pages/page.js":', '"../page.js":', /Must be a path inside/],
  ['broken JSON', '{', '', /remote\.json: Invalid JSON/],
])('refuses a manifest with %s', async (_, from, to, message) => {
  const { folder } = writeRemote(temporaryFolder(), 'ipam')
  const path = join(folder, 'remote.json')
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to))

  await expect(buildIn(folder)).rejects.toThrow(message)
})

test('finds nothing outside its own folders, nor a version copied under another name', async () => {
  const { folder, store } = openStore()
  const { manifest } = writeRemote(folder, 'ipam')
  writeFiles(folder, { 'remotes/admin/1.0.0/remote.json': JSON.stringify(manifest) })

  expect(await store.find({ name: '../remotes/ipam', version: 'dist' })).toBeNull()
  await expect(store.find({ name: 'admin', version: '1.0.0' })).rejects.toThrow('holds ipam')
})

test("prune leaves alone what is someone else's, in a folder that looks like a version", async () => {
  const { folder, context } = openStore()
  writeFiles(folder, {
    'remotes/sdk/1.0.0/sdk.tgz': 'theirs',
    'remotes/shop/2.0.0/remote.json': '{"theirs": true}',
  })

  expect(await prune(context, LATER)).toEqual({ removed: [], spared: [] })
  expect(readdirSync(join(folder, 'remotes'))).toEqual(['sdk', 'shop'])
})

test('prune also removes the half-written files of a publish that was killed', async () => {
  const { folder, context, release } = openStore()
  await release('ipam', '1.0.0')
  const leftover = 'remotes/ipam/1.0.0/fonts/.incoming-1'
  writeFiles(folder, { [leftover]: 'half' })
  utimesSync(join(folder, leftover), 0, 0)
  await prune(context, LATER)

  expect(readdirSync(folder)).toEqual(['claims'])
})
