import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { contentHash, integrityOf, REMOTE_MANIFEST } from '@berth/build/manifest'
import type { RouteDeclaration } from '@berth/sdk/declaration'
import { onTestFinished } from 'vitest'

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'berth-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Writes the files, and gives their integrities as a manifest lists them. */
export function writeFiles(folder: string, files: Record<string, string | Buffer>) {
  const integrities: Record<string, string> = {}
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), content)
    integrities[file] = integrityOf(Buffer.from(content))
  }
  return integrities
}

export interface BuildOptions {
  routes?: RouteDeclaration[]
  /** Goes into its code and its translations. */
  text?: string
  version?: string
  sdk?: string
  singletons?: Record<string, string>
  imports?: Record<string, string[]>
  endpoints?: string[]
  entry?: string
  /** Added to its files, or in place of some. */
  files?: Record<string, string>
}

/** What the tests' Berth provides. */
export const PROVIDES = {
  singletons: {
    '@berth/sdk': { version: '1.2.0', names: ['callApi', 'useApiQuery'] },
    react: { version: '19.3.1' },
  },
  endpoints: ['pools.list', 'pools.create'],
}

/** Replaces `<root>/remotes/<name>/dist` with a small folder in the preset's format. */
export function writeRemote(root: string, name: string, build: BuildOptions = {}) {
  const { routes = [{ path: `/${name}`, role: 'user', module: 'page' }], text = 'first' } = build
  const { sdk = '^1.0.0', singletons = {}, imports, endpoints = [] } = build
  const folder = join(root, 'remotes', name, 'dist')
  rmSync(folder, { recursive: true, force: true })
  const content = {
    declaration: { name, sdk, routes, navigation: [], crumbs: [], endpoints },
    singletons,
    imports,
    entry: build.entry ?? 'remoteEntry.js',
    modules: { layout: ['pages/layout.js'], page: ['pages/page.js'] },
    files: writeFiles(folder, {
      'remoteEntry.js': `// ${name}`,
      'pages/layout.js': '// layout',
      'pages/page.js': `// ${text}`,
      [`locales/en_US/${name}.json`]: JSON.stringify({ title: text }),
      [`locales/en_US/${name}.nav.json`]: JSON.stringify({ label: name }),
      ...build.files,
    }),
  }
  const hash = contentHash(content)
  const manifest = { version: build.version ?? `1.0.0-h${hash.slice(0, 12)}`, hash, ...content }
  writeFiles(folder, { [REMOTE_MANIFEST]: JSON.stringify(manifest) })
  return { folder, manifest, version: manifest.version, hash }
}
