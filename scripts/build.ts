/** `npm run build [-- part…]`: builds the parts whose sources have changed. */

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { build } from 'esbuild'
import { macros } from '../api/macros.ts'
import manifest from '../package.json' with { type: 'json' }
import {
  API,
  apps,
  hashOfInputs,
  namedParts,
  PACKAGES,
  type Part,
  root,
  rspackCommand,
} from './lib/parts.ts'
import { runNode } from './lib/processes.ts'

const REQUIRE = `const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);`

const parts = [...apps(), API, PACKAGES]
const named = namedParts(parts, process.argv.slice(2))
const queue = (named.length > 0 ? named : parts).filter(isStale)
if (queue.length > 0) console.error('Building…')
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let part = queue.shift(); part; part = queue.shift()) await buildAndStamp(part)
  }),
)

function stampOf(part: Part): string {
  return join(root, part.folder, 'dist', '.inputs')
}

function isStale(part: Part): boolean {
  return !existsSync(stampOf(part)) || readFileSync(stampOf(part), 'utf8') !== hashOfInputs(part)
}

async function buildAndStamp(part: Part): Promise<void> {
  // Before the build, so that an edit made meanwhile counts as a change.
  const inputs = hashOfInputs(part)
  if (await buildPart(part)) {
    writeFileSync(stampOf(part), inputs)
    console.error(`Built ${part.name}`)
  } else {
    console.error(`Could not build ${part.name}`)
    process.exitCode = 1
  }
}

function buildPart(part: Part): Promise<boolean> {
  if (part === API) return bundleApi()
  return part === PACKAGES ? pack() : buildApp(part)
}

async function pack(): Promise<boolean> {
  const { packPackages } = await import('../deploy/pack.ts')
  try {
    await packPackages()
    return true
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    return false
  }
}

function buildApp(part: Part): Promise<boolean> {
  return runNode([rspackCommand(part), 'build'], {
    cwd: join(root, part.folder),
    env: { ...process.env, NODE_ENV: 'production' },
  })
}

/** The workspace's code goes inside; the root's dependencies are installed beside it. */
async function bundleApi(): Promise<boolean> {
  // Not at the top: it loads rspack, which a build with nothing to do should not wait for.
  const { bundleViewer } = await import('../api/bundle-viewer.ts')
  rmSync(join(root, 'api/dist'), { recursive: true, force: true })
  const bundling = build({
    absWorkingDir: root,
    entryPoints: ['api/src/cli.ts'],
    outdir: 'api/dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    // ssh2 goes inside, since installing it would compile add-ons that it works without.
    external: [...Object.keys(manifest.dependencies), 'cpu-features', '*.node'],
    banner: { js: REQUIRE },
    plugins: [macros],
    logLevel: 'warning',
  })
  // esbuild has already printed its errors.
  return Promise.all([bundling, bundleViewer()]).then(
    () => true,
    () => false,
  )
}
