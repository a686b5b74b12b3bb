/** Releasing remotes as a team and ops would, with the built command. */

import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { contentHash } from '@berth/build/manifest'
import { CHECKOUT, withoutSettings } from '../support/index.ts'
import { addLine, run } from './checkout.ts'

const BUILDS = join(CHECKOUT, '.cache', 'test-releases')

/**
 * `berth remotes`, with these settings alone. It gives the command's JSON, and rejects with its
 * `stderr` on a refusal.
 */
export function remotesCommand(
  settings: Record<string, string>,
  bin = join(CHECKOUT, 'scripts/bin.js'),
) {
  const env = { ...withoutSettings(), ...settings }
  return async (...args: string[]) => {
    const { stdout } = await run(process.execPath, [bin, 'remotes', ...args, '--json'], { env })
    return JSON.parse(stdout)
  }
}

/** The checkout's own build of a remote, to publish as it is. */
export function firstRelease(name: string) {
  return join(CHECKOUT, 'remotes', name)
}

/** What the second release of `admin` shows: a line above its list of users, and a translation. */
export const SECOND = { line: 'The second release', tokensTitle: 'Tokens, second release' }

/** A real build of `admin` from changed sources, for `publish`. Tests must not change it. */
export function secondRelease() {
  return buildChanged('second', (folder) => {
    addLine(folder, 'users', SECOND.line)
    const path = join(folder, 'locales/en_US/admin.json')
    const texts = JSON.parse(readFileSync(path, 'utf8'))
    texts.tokens.title = SECOND.tokensTitle
    writeFileSync(path, JSON.stringify(texts))
  })
}

/** Builds a changed copy of `admin`, once for each state of the checkout. */
async function buildChanged(label: string, edit: (folder: string) => void) {
  const source = firstRelease('admin')
  const inputs = readFileSync(join(source, 'dist/.inputs'), 'utf8')
  const built = join(
    BUILDS,
    `${label}-${contentHash({ inputs, SECOND, edit: String(edit) }).slice(0, 12)}`,
  )
  if (existsSync(built)) return built

  mkdirSync(BUILDS, { recursive: true })
  const folder = mkdtempSync(`${built}.`)
  cpSync(source, folder, {
    recursive: true,
    filter: (path) => !['node_modules', 'dist'].includes(basename(path)),
  })
  symlinkSync(join(source, 'node_modules'), join(folder, 'node_modules'))
  edit(folder)
  const rspack = join(source, 'node_modules/@rspack/cli/bin/rspack.js')
  const env = { ...process.env, NODE_ENV: 'production' }
  await run(process.execPath, [rspack, 'build'], { cwd: folder, env })
  // Another worker may have finished the same build first.
  if (!existsSync(built)) renameSync(join(folder, 'dist'), built)
  rmSync(folder, { recursive: true, force: true })
  return built
}
