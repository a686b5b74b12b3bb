import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { getUser } from '@berth/contracts'
import { defineRemote, reference } from '@berth/sdk/declaration'
import { rspack } from '@rspack/core'
import { expect, onTestFinished, test } from 'vitest'
import { parseRemoteManifest } from './manifest/index.ts'
import { remoteConfig } from './remote.ts'

const shared = join(import.meta.dirname, '../..')
const PAGE = 'src/pages/users.tsx'
const declaration = defineRemote({
  name: 'sample',
  sdk: '^1.0.0',
  routes: [{ path: '/sample', role: 'admin', module: 'users', preload: [reference(getUser)] }],
  navigation: [],
  crumbs: [],
})

/** Builds a one-page remote outside the checkout, with some of its files replaced. */
async function build(changes: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'berth-remote-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  symlinkSync(join(shared, 'ui/node_modules'), join(folder, 'node_modules'))
  const files = {
    'package.json': '{"version": "2.0.0"}',
    'locales/en_US/sample.json': '{"title": "Users"}',
    'locales/en_US/sample.nav.json': '{}',
    [PAGE]:
      "import { listUsers } from '@berth/contracts'; export default () => <p>{listUsers.path}</p>",
    ...changes,
  }
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), text)
  }

  const compiler = rspack(remoteConfig(folder, declaration)({}))
  const stats = await promisify(compiler.run.bind(compiler))()
  await promisify(compiler.close.bind(compiler))()
  if (stats?.hasErrors()) throw new Error(stats.toString('errors-only'))
  const read = (file: string) => readFileSync(join(folder, 'dist', file), 'utf8')
  return { read, manifest: parseRemoteManifest(read('remote.json'), 'remote.json') }
}

test('a page carries no contracts from files that it does not use', async () => {
  const { read, manifest } = await build()
  const code = manifest.modules.users?.map(read).join('')

  expect(code).toContain('admin.users.list')
  expect(code).not.toContain('admin.nodes')
})

test('lists the endpoints that its declaration names and its code uses, and no other', async () => {
  const { manifest } = await build()

  expect(manifest.declaration.endpoints).toEqual([getUser.id, 'admin.users.list'])
})

test('ships the licences of the libraries that it bundles', async () => {
  const { read } = await build()

  expect(read('licenses.txt')).toMatch(/# valibot\n\nMIT License/)
})

test('a changed translation makes a new version', async () => {
  const first = await build()
  const second = await build({ 'locales/en_US/sample.json': '{"title": "People"}' })

  expect(first.manifest.version).toMatch(/^2\.0\.0-h[0-9a-f]{12}$/)
  expect(second.manifest.version).not.toBe(first.manifest.version)
})

test.each([
  [
    'a second copy of Ark',
    { [PAGE]: "import { Portal } from '@ark-ui/react'; export default () => <Portal />" },
    /would be bundled twice/,
  ],
  [
    'a translation that is not text',
    { 'locales/en_US/sample.json': '{"title": 1}' },
    /sample\.json: title/,
  ],
])('refuses %s', async (_, changes, message) => {
  await expect(build(changes)).rejects.toThrow(message)
})
