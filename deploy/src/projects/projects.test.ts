import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import { extract } from 'tar-stream'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { packPackages } from '../../pack.ts'
import { Refusal } from '../refusal.ts'
import { writeFiles, writeRemote } from '../testing/builds.ts'
import { scaffold, vendorInto } from './index.ts'
import { suppliesOf } from './supplies.ts'

const CHECKOUT = join(import.meta.dirname, '../../..')
const IPAM = join(CHECKOUT, 'remotes/ipam')
const scratch = mkdtempSync(join(tmpdir(), 'berth-projects-'))
const berth = join(scratch, 'berth')

const unused = () => join(mkdtempSync(join(scratch, 'project-')), 'remote')
const read = (...path: string[]) => readFileSync(join(...path), 'utf8')
const manifestOf = (folder: string) => JSON.parse(read(folder, 'package.json'))

function write(folder: string, files: Record<string, string | object>) {
  for (const [path, content] of Object.entries(files)) {
    writeFiles(folder, { [path]: typeof content === 'string' ? content : JSON.stringify(content) })
  }
  return folder
}

async function unpack(bytes: Buffer) {
  const entries = extract()
  entries.end(gunzipSync(bytes))
  const files: Record<string, string> = {}
  for await (const entry of entries) {
    files[entry.header.name.replace('package/', '')] = await text(entry)
  }
  return files
}

/** A small Berth, with the real template and packages. */
beforeAll(async () => {
  write(berth, {
    'package.json': {
      name: 'berth',
      version: '1.0.0',
      files: ['cli.js', 'deploy/production/**'],
      scripts: { prepare: 'needs the sources' },
    },
    'cli.js': 'first',
    'notes.txt': 'not published',
    'deploy/production/berth.env': 'a secret',
  })
  symlinkSync(join(CHECKOUT, 'deploy/template'), join(berth, 'deploy/template'))
  writeRemote(berth, 'admin', { routes: [{ path: '/admin/users', role: 'admin', module: 'page' }] })
  await packPackages(join(berth, 'deploy/dist'))
})

afterAll(() => rmSync(scratch, { recursive: true }))

describe('the packages', () => {
  test.for(['build', 'contracts', 'sdk', 'ui'])(
    '@berth/%s has compiled files for its exports, no tests, and plain ranges',
    async (name) => {
      const { tarballs } = await suppliesOf(berth)
      const files = await unpack(tarballs.find((each) => each.name === `@berth/${name}`)!.bytes)
      const manifest = JSON.parse(files['package.json'])
      const paths = Object.keys(files).map((path) => `./${path}`)
      const exported = Object.values<string>(manifest.exports).filter((to) => !to.endsWith('*'))
      const typed = exported.flatMap((file) => [file, file.replace(/\.js$/, '.d.ts')])

      expect(paths).toEqual(expect.arrayContaining(typed))
      expect(paths.filter((path) => /\.test\.|\/testing\/|(?<!\.d)\.tsx?$/.test(path))).toEqual([])
      expect(files['package.json']).not.toMatch(/workspace:|catalog:/)
      // npm would look for a dependency in the registry, and may install a second copy.
      expect(Object.keys(manifest.dependencies).join('\n')).not.toMatch(
        /^(@berth.*|react|valibot)$/m,
      )
    },
  )

  test('come out the same each time', async () => {
    const again = unused()
    await packPackages(again)

    expect(read(again, 'packages.json')).toBe(read(berth, 'deploy/dist/packages.json'))
  })

  test('include Berth, without its scripts, the files for production and the time of day', async () => {
    const [before] = (await suppliesOf(berth)).tarballs
    utimesSync(join(berth, 'cli.js'), 0, 0)
    const [after] = (await suppliesOf(berth)).tarballs
    const files = await unpack(after.bytes)

    expect(after).toEqual(before)
    expect(Object.keys(files)).toEqual(['cli.js', 'package.json'])
    expect(files['package.json']).not.toContain('prepare')
  })

  test('are asked for by name if Berth is not built', async () => {
    await expect(suppliesOf(scratch)).rejects.toThrow(/packages\.json is missing.*npm run build/)
  })
})

describe('a new project', () => {
  test('carries its name everywhere, however that was typed', async () => {
    const folder = write(unused(), { '.git/HEAD': 'ref: refs/heads/main' })
    const { name } = await scaffold({ name: ' Ｌoad–Balancers\r\n', folder, berth })
    const files = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.endsWith('.tgz'))
      .map((entry) => entry.name + read(entry.parentPath, entry.name))

    expect(name).toBe('load-balancers')
    expect(files.filter((file) => /sample.remote|workspace:|catalog:/i.test(file))).toEqual([])
    expect(read(folder, 'src/remote.ts')).toContain("'/admin/load-balancers'")
    expect(read(folder, 'locales/de_DE/load-balancers.nav.json')).toContain('Load balancers')
    expect(read(folder, '.gitignore')).toContain('node_modules')
    expect(existsSync(join(folder, 'node_modules'))).toBe(false)
  })

  test('as a copy has the sources and tests of the original, and not the sample page', async () => {
    const { folder } = await scaffold({ name: 'ipam', folder: unused(), from: IPAM, berth })
    const listed = (root: string) =>
      readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).toSorted()

    expect(listed(folder)).toEqual(listed(IPAM))
    expect(read(folder, 'locales/en_US/ipam.json')).toBe(read(IPAM, 'locales/en_US/ipam.json'))
    expect(read(folder, 'package.json')).not.toMatch(/workspace:|catalog:/)
    expect(existsSync(join(folder, 'dist'))).toBe(false)
  })

  test('as a copy leaves out hidden files, which may hold secrets', async () => {
    const hidden = ['.env', '.env.local', '.npmrc', '.data/secret.key', 'src/.env']
    const from = write(unused(), {
      'package.json': { name: 'dns', version: '1.0.0' },
      'src/remote.ts': '',
      'locales/en_US/dns.nav.json': {},
      ...Object.fromEntries(hidden.map((file) => [file, 'a secret'])),
    })
    const { folder } = await scaffold({ name: 'dns', folder: unused(), from, berth })

    expect(hidden.filter((file) => existsSync(join(folder, file)))).toEqual([])
  })

  const foreign = () =>
    write(unused(), {
      'package.json': { name: 'dns', version: '1.0.0', dependencies: { punycode: 'catalog:' } },
      'src/remote.ts': '',
      'locales/en_US/dns.nav.json': {},
    })

  test.for([
    ['', undefined, /"" cannot name a remote/],
    ['load balancers', undefined, /cannot name a remote.*hyphens/],
    ['../up', undefined, /cannot name a remote/],
    ['2fa', undefined, /starting with a letter/],
    ['a'.repeat(41), undefined, /up to 40/],
    ['Shell', undefined, /"shell" belongs to the host/],
    ['admin', undefined, /comes with Berth.*--from/],
    ['users', undefined, /\/admin\/users, which the remote admin owns/],
    ['pools', () => IPAM, /is not the remote "pools"/],
    ['ipam', unused, /has no src\/remote\.ts/],
    ['dns', foreign, /needs punycode at "catalog:"/],
  ] as const)('named "%s" is refused, and nothing is written', async ([name, from, message]) => {
    const folder = unused()
    const making = scaffold({ name, folder, from: from?.(), berth })

    await expect(making).rejects.toThrow(Refusal)
    await expect(making).rejects.toThrow(message)
    expect(existsSync(folder)).toBe(false)
  })

  test('never goes where something is', async () => {
    const folder = write(unused(), { 'notes.txt': 'mine' })

    await expect(scaffold({ name: 'dns', folder, berth })).rejects.toThrow(/holds notes\.txt/)
    await expect(
      scaffold({ name: 'dns', folder: join(folder, 'notes.txt'), berth }),
    ).rejects.toThrow(/is not a folder/)
    // As an unset variable gives it.
    const cwd = process.cwd()
    process.chdir(folder)
    onTestFinished(() => process.chdir(cwd))
    await expect(scaffold({ name: 'dns', folder: '', berth })).rejects.toThrow(/holds notes\.txt/)
    expect(readdirSync(folder)).toEqual(['notes.txt'])
  })
})

describe('vendoring', () => {
  test("replaces what a newer Berth changed, and keeps the team's own", async () => {
    const { folder } = await scaffold({ name: 'dns', folder: unused(), berth })
    const own = manifestOf(folder)
    own.dependencies.punycode = '^2.0.0'
    write(folder, { 'package.json': { author: 'A team', ...own }, 'vendor/own.tgz': '' })
    const newer = unused()
    cpSync(berth, newer, { recursive: true })
    const index = JSON.parse(read(berth, 'deploy/dist/packages.json'))
    index.catalog.react = '19.9.0'
    write(newer, { 'cli.js': 'second', 'deploy/dist/packages.json': index })

    const changes = await vendorInto(folder, newer)

    const moved = manifestOf(folder)
    expect(changes).toEqual([
      { name: 'react', from: own.dependencies.react, to: '19.9.0' },
      { name: 'berth', from: own.devDependencies.berth, to: moved.devDependencies.berth },
    ])
    expect(moved.dependencies).toEqual({ ...own.dependencies, react: '19.9.0' })
    expect(Object.keys(moved)).toEqual(['author', ...Object.keys(own)])
    expect(readdirSync(join(folder, 'vendor')).toSorted()).toEqual(
      [...read(folder, 'package.json').match(/berth-[\w.-]+\.tgz/g)!, 'own.tgz'].toSorted(),
    )
    expect(await vendorInto(folder, newer)).toEqual([])
  })

  test.for([
    ['an empty folder', unused, /has no package\.json/],
    ['broken JSON', () => write(unused(), { 'package.json': '{' }), /package\.json: Invalid JSON/],
    ['another package', () => berth, /is not a remote/],
    ['a remote in a checkout', () => IPAM, /its workspace.*--from/],
  ] as const)('refuses %s', async ([, folder, message]) => {
    await expect(vendorInto(folder(), berth)).rejects.toThrow(message)
  })
})
