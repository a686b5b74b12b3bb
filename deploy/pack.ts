/** Packs the shared packages for remotes outside this repository. */

import { execFile } from 'node:child_process'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import * as v from 'valibot'
import { parse } from 'yaml'
import { writeWhole } from './src/files.ts'
import {
  mapRanges,
  type PackageManifest,
  type Ranges,
  rangesSchema,
  readManifest,
} from './src/projects/package-manifest.ts'
import { PACKED, PACKED_INDEX, type PackedIndex } from './src/projects/supplies.ts'
import { asJson, readFiles, type Tarball, tarballOf } from './src/projects/tarball.ts'

const root = join(import.meta.dirname, '..')

const PACKAGES = ['build', 'contracts', 'sdk', 'ui']
const TOOLS = ['@types/node', 'typescript', 'vitest']
/** What a project must have one copy of. As peers, npm refuses to install a second. */
const ONE_COPY =
  /^(@berth\/.*|@rspack\/core|@tanstack\/.*|goober|i18next|react(-dom|-i18next|-router)?|valibot|zustand)$/

export async function packPackages(target = join(root, PACKED)): Promise<void> {
  const workspace: unknown = parse(await readFile(join(root, 'pnpm-workspace.yaml'), 'utf8'))
  const { catalog } = v.parse(v.object({ catalog: rangesSchema }), workspace)
  const tools = Object.entries((await readManifest(root)).devDependencies ?? {})
  const tarballs = await compileAndPack(catalog)
  const index: PackedIndex = {
    tarballs: Object.fromEntries(tarballs.map(({ name, file }) => [name, file])),
    catalog,
    tools: Object.fromEntries(tools.filter(([name]) => TOOLS.includes(name))),
  }

  await rm(target, { recursive: true, force: true })
  for (const { file, bytes } of tarballs) await writeWhole(join(target, file), bytes)
  await writeWhole(join(target, PACKED_INDEX), asJson(index))
}

/**
 * Node strips no types inside node_modules, so each file is compiled. It stays a file of its own,
 * under `src`: the bundler drops unused ones, and the preset tells by the path what a file is.
 */
async function compileAndPack(catalog: Ranges): Promise<Tarball[]> {
  const compiled = await mkdtemp(join(tmpdir(), 'berth-packages-'))
  try {
    await compile(compiled)
    const versions = { ...catalog }
    for (const folder of PACKAGES) {
      const { name, version } = await readManifest(join(root, 'shared', folder))
      versions[name] = version
    }
    return await Promise.all(
      PACKAGES.map(async (folder) => {
        const source = join(root, 'shared', folder)
        const files = new Map([
          ...(await readFiles(join(compiled, folder), ['src/**'])),
          ...(await readFiles(source, ['src/**/*.d.ts', 'locales/**'])),
        ])
        return tarballOf(published(await readManifest(source), versions), files)
      }),
    )
  } finally {
    await rm(compiled, { recursive: true })
  }
}

async function compile(outDir: string): Promise<void> {
  const tsc = ['node_modules/typescript/bin/tsc', '--project', 'shared/tsconfig.pack.json']
  await promisify(execFile)(process.execPath, [...tsc, '--outDir', outDir], { cwd: root }).catch(
    (error: { stdout: string; stderr: string }) => {
      throw new Error(`The shared packages do not compile:\n${error.stdout}${error.stderr}`)
    },
  )
}

function published(manifest: PackageManifest, versions: Ranges): PackageManifest {
  const { devDependencies: _unused, dependencies, exports, ...rest } = manifest
  const plain = Object.entries(mapRanges(dependencies, (name, range) => versions[name] ?? range))
  const entries = Object.entries(v.parse(v.record(v.string(), v.string()), exports))
    .filter(([, file]) => !file.includes('/testing/'))
    .map(([entry, file]) => [entry, file.replace(/(?<!\.d)\.ts$/, '.js')] as const)
  return {
    ...rest,
    exports: Object.fromEntries(entries),
    dependencies: Object.fromEntries(plain.filter(([name]) => !ONE_COPY.test(name))),
    peerDependencies: Object.fromEntries(plain.filter(([name]) => ONE_COPY.test(name))),
  }
}
