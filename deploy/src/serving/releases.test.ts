import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { allowPreviews, create, pin, unpin } from '../operations/index.ts'
import { PROVIDES, temporaryFolder, writeFiles, writeRemote } from '../testing/builds.ts'
import { IN_STAGING, openStore } from '../testing/stores.ts'
import { nameOf } from '../versions/build.ts'
import { Releases } from './releases.ts'

function setUp(environment: string | null = 'staging') {
  const opened = openStore()
  const root = temporaryFolder()
  const bundled = writeRemote(root, 'ipam')

  /** One process of a panel. */
  function start({ cacheDir = join(root, 'cache'), patienceMs = 60_000 } = {}) {
    const faults: string[] = []
    const releases = new Releases({
      bucket: opened.bucket,
      cacheDir,
      bundledDir: join(root, 'remotes'),
      environment,
      berth: async () => ({ version: '1.2.3', provides: PROVIDES }),
      onFault: (error) => faults.push(error.message),
      patienceMs,
    })
    /** A refused remote shows as the checks that it failed. */
    async function served(previews = {}) {
      const { remotes } = await releases.withPreviews(previews)
      const entries = remotes.map((remote) => [
        nameOf(remote),
        remote.problems.map(({ check }) => check).join() || remote.manifest.version,
      ])
      return Object.fromEntries(entries)
    }
    return { releases, faults, served }
  }

  const writeEnvironment = (text: string) =>
    writeFiles(opened.folder, { 'environments/staging.json': text })
  const pinTo = (name: string, version: string) =>
    pin(opened.context, IN_STAGING, [{ name, version }])
  async function startPinned() {
    await opened.release('ipam', '1.0.0')
    await create(opened.context, IN_STAGING, false)
    await pinTo('ipam', '1.0.0')
  }
  /** As someone would who edits the file to get past `pin`. */
  function force({ name, version, hash }) {
    const file = JSON.parse(readFileSync(join(opened.folder, 'environments/staging.json'), 'utf8'))
    writeEnvironment(
      JSON.stringify({ ...file, remotes: { ...file.remotes, [name]: { version, hash } } }),
    )
  }
  return { ...opened, root, bundled, start, startPinned, writeEnvironment, pinTo, force }
}

const pinning = (remotes: object) => JSON.stringify({ remotes })

test('follows a rebuild, and serves the previous build while dist is empty or half written', async () => {
  const { root, bundled, start } = setUp(null)
  const { served } = start()
  expect(await served()).toEqual({ ipam: bundled.version })

  rmSync(bundled.folder, { recursive: true })
  expect(await served()).toEqual({ ipam: bundled.version })
  rmSync(join(writeRemote(root, 'ipam', { text: 'second' }).folder, 'pages/page.js'))
  expect(await served()).toEqual({ ipam: bundled.version })

  const second = writeRemote(root, 'ipam', { text: 'second' })
  expect(await served()).toEqual({ ipam: second.version })
})

test('every process follows a change at once, and none writes to the store', async () => {
  const { root, context, faults, release, start, startPinned, pinTo } = setUp()
  await startPinned()
  const processes = [start(), start(), start({ cacheDir: temporaryFolder() })]
  const methods = new Set()
  async function expectAll(versions: object) {
    faults.before = (method) => void methods.add(method)
    for (const each of await Promise.all(processes.map(({ served }) => served()))) {
      expect(each).toEqual(versions)
    }
    faults.before = undefined
  }
  await expectAll({ ipam: '1.0.0' })

  await release('reports', '2.0.0')
  await pinTo('reports', '2.0.0')
  const upgraded = writeRemote(root, 'ipam', { text: 'upgraded' })
  await expectAll({ ipam: '1.0.0', reports: '2.0.0' })
  await unpin(context, IN_STAGING, ['ipam', 'reports'])
  await expectAll({ ipam: upgraded.version })
  expect([...methods]).toEqual(['read'])
})

test('a crowd of page loads costs the store one read', async () => {
  const { faults, start, startPinned } = setUp()
  await startPinned()
  const { served } = start()
  await served()
  const reads: string[] = []
  faults.before = (_, key) => void reads.push(key)
  await Promise.all(Array.from({ length: 30 }, () => served()))

  expect(reads).toEqual(['environments/staging.json'])
})

test('a bundled build that the panel has served can be pinned by hand', async () => {
  const { root, bundled, start, writeEnvironment } = setUp()
  writeEnvironment('\uFEFF{\r\n"remotes": {"ipam": "bundled"}\r\n}\r\n')
  await start().served()
  writeEnvironment(pinning({ ipam: { version: bundled.version, hash: bundled.hash } }))
  writeRemote(root, 'ipam', { text: 'upgraded' })

  expect(await start().served()).toEqual({ ipam: bundled.version })
})

const hash = 'a'.repeat(64)

test.each([
  ['{"remotes": ', /staging\.json: Invalid JSON/],
  ['{}', /Must be an object with the key "remotes"/],
  [pinning({ ipam: 'latest' }), /remotes\.ipam: Must be "bundled", or an object/],
  [pinning({ ipam: { version: '1.0.0' } }), /remotes\.ipam\.hash: Must be "bundled", or an object/],
  [pinning({ ipam: { version: '../1', hash } }), /remotes\.ipam\.version: Must be a version/],
  [pinning({ ipam: { version: '2.0.0', hash } }), /ipam 2\.0\.0 is not in/],
  [pinning({ ipam: { version: '1.0.0', hash } }), /with the hash a+, but the stored one has/],
  [pinning({ ipan: 'bundled' }), /ipan cannot be "bundled": Berth comes with ipam/],
])(
  'keeps the last good pins, after a restart too, and names the fault in %s',
  async (text, fault) => {
    const { start, startPinned, writeEnvironment } = setUp()
    await startPinned()
    const running = start()
    await running.served()
    writeEnvironment(text)

    for (const { served, faults, releases } of [running, start()]) {
      expect([await served(), await served()]).toEqual([{ ipam: '1.0.0' }, { ipam: '1.0.0' }])
      expect(faults).toEqual([expect.stringMatching(fault)])
      expect(releases.fault).toMatch(fault)
    }
    await expect(start({ cacheDir: temporaryFolder() }).served()).rejects.toThrow(fault)

    writeEnvironment(pinning({}))
    expect((await running.served()).ipam).toMatch(/-h/)
    expect(running.releases.fault).toBeNull()
  },
)

test.each([
  ['production', /There is no environment "production": .*production\.json does not exist/],
  ['../staging', /cannot name an environment/],
])('refuses the unknown environment %s', async (name, message) => {
  await expect(setUp(name).start().served()).rejects.toThrow(message)
})

test('a store that hangs holds up no page, and is followed again when it answers', async () => {
  const { faults, release, start, startPinned, pinTo } = setUp()
  await startPinned()
  // A patient process makes the copies, or their time alone could mark the store as slow.
  await start().served()
  const { served, releases } = start({ patienceMs: 20 })
  await release('ipam', '2.0.0')
  await pinTo('ipam', '2.0.0')
  let answer = () => {}
  const answered = new Promise<void>((resolve) => (answer = resolve))
  faults.before = () => answered

  expect([await served(), await served()]).toEqual([{ ipam: '1.0.0' }, { ipam: '1.0.0' }])
  expect(releases.fault).toContain('slow to answer')
  const restarted = start({ patienceMs: 20 })
  expect(await restarted.served()).toEqual({ ipam: '1.0.0' })
  answer()
  await expect.poll(served).toEqual({ ipam: '2.0.0' })
  await expect.poll(restarted.served).toEqual({ ipam: '2.0.0' })
})

test('a remote forced into the file fails alone, even if it claims an older one’s path', async () => {
  const { root, release, start, startPinned, force } = setUp()
  await startPinned()
  const { version } = writeRemote(root, 'servers')
  const owning = (path: string) => ({ routes: [{ path, role: 'user' as const, module: 'page' }] })
  force(await release('billing', '1.0.0', { sdk: '^2.0.0' }))
  force(await release('audit', '1.0.0', owning('/ipam')))
  force(await release('mine', '1.0.0', owning('/servers')))

  expect(await start().served()).toEqual({
    audit: 'paths',
    billing: 'range',
    ipam: '1.0.0',
    mine: 'paths',
    servers: version,
  })
})

test('a version with an altered file is never copied, fails alone, and loads once mended', async () => {
  const { folder, root, release, start, startPinned, pinTo } = setUp()
  await startPinned()
  await release('reports', '1.0.0')
  await pinTo('reports', '1.0.0')
  writeFileSync(join(folder, 'remotes/reports/1.0.0/pages/page.js'), '// 1.0.1')
  const { releases, served } = start()

  expect(await served()).toEqual({ ipam: '1.0.0', reports: 'integrity' })
  expect(await releases.find({ name: 'reports', version: '1.0.0' })).toBeNull()
  expect(readdirSync(join(root, 'cache/remotes'))).toEqual(['ipam'])
  await release('reports', '1.0.0')
  expect(await served()).toEqual({ ipam: '1.0.0', reports: '1.0.0' })
})

test('a version with an altered manifest fails alone too, on the pages that it had', async () => {
  const { folder, release, start, startPinned, pinTo } = setUp()
  await startPinned()
  for (const name of ['reports', 'billing']) {
    await release(name, '1.0.0')
    await pinTo(name, '1.0.0')
  }
  for (const name of ['ipam', 'reports']) {
    const path = join(folder, 'remotes', name, '1.0.0/remote.json')
    writeFileSync(path, readFileSync(path, 'utf8').replace('"user"', '"User"'))
  }
  const { releases, served } = start()

  expect(await served()).toEqual({ billing: '1.0.0', ipam: 'integrity', reports: 'integrity' })
  const [, ipam] = (await releases.current()).remotes
  expect(ipam.manifest).toMatchObject({
    version: '1.0.0',
    declaration: { routes: [{ path: '/ipam' }] },
  })
  await release('ipam', '1.0.0')
  expect((await served()).ipam).toBe('1.0.0')
})

test('a copy that was damaged or deleted is made again', async () => {
  const { root, start, startPinned } = setUp()
  await startPinned()
  await start().served()
  const copy = join(root, 'cache/remotes/ipam/1.0.0/pages/page.js')
  writeFileSync(copy, '')
  const { served } = start()
  await served()
  expect(readFileSync(copy, 'utf8')).toBe('// 1.0.0')

  rmSync(join(root, 'cache'), { recursive: true })
  await served()
  expect(readFileSync(copy, 'utf8')).toBe('// 1.0.0')
})

test("a new process serves an old tab's version, and reads nothing for one that is made up", async () => {
  const { faults, release, start, startPinned } = setUp()
  await startPinned()
  await release('ipam', '0.9.0')
  const { releases } = start()
  const methods = new Set()
  faults.before = (method) => void methods.add(method)

  expect(await releases.find({ name: 'ipam', version: '9.9.9' })).toBeNull()
  expect([...methods]).toEqual(['folders'])
  const found = await releases.find({ name: 'ipam', version: '0.9.0' })
  expect(found?.bucket).toBe(releases.cache.bucket)
})

test('previews apply only where the environment allows, and pass the same checks', async () => {
  const { context, faults, release, start, startPinned } = setUp()
  await startPinned()
  await release('ipam', '2.0.0')
  await release('ipam', '3.0.0', { endpoints: ['pools.split'] })
  const { served } = start()
  expect(await served({ ipam: '2.0.0' })).toEqual({ ipam: '1.0.0' })

  await allowPreviews(context, IN_STAGING, true)
  expect(await served({ ipam: '2.0.0', gone: '1.0.0' })).toEqual({ ipam: '2.0.0' })
  expect(await served({ ipam: '3.0.0' })).toEqual({ ipam: 'endpoints' })
  expect(await served()).toEqual({ ipam: '1.0.0' })

  faults.before = () => Promise.reject(new Error('down'))
  expect(await served({ ipam: '2.0.0' })).toEqual({ ipam: '2.0.0' })
})

test('copies that nothing has used for a month are removed', async () => {
  const { root, bundled, start, startPinned } = setUp()
  await startPinned()
  await start().served()
  writeRemote(root, 'ipam', { text: 'upgraded' })
  const manifestOf = (version: string) => join(root, 'cache/remotes/ipam', version, 'remote.json')
  async function keptAfter(days: number) {
    const then = new Date(Date.now() - days * 86_400_000)
    const versions = [bundled.version, '1.0.0']
    for (const version of versions) utimesSync(manifestOf(version), then, then)
    await start().served()
    return versions.filter((version) => existsSync(manifestOf(version)))
  }

  expect(await keptAfter(29)).toEqual([bundled.version, '1.0.0'])
  expect(await keptAfter(31)).toEqual(['1.0.0'])
})

test('a request for an unknown version does not wait for a store that hangs', async () => {
  const { faults, start } = setUp(null)
  faults.before = () => new Promise(() => {})
  const finding = start({ patienceMs: 20 }).releases.find({ name: 'ipam', version: '9.9.9' })

  await expect(finding).rejects.toThrow('slow to answer')
})
