import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { root } from './parts.ts'

/** The headless shell comes first: without a browser's windows, it opens pages much faster. */
const CHROMIUM_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
const DEBIAN_POSTGRES = '/usr/lib/postgresql'

/** The servers that some tests start, and that those tests are skipped without. */
export const TEST_PROGRAMS = ['nginx', 'weed'] as const
type TestProgram = (typeof TEST_PROGRAMS)[number]

/** Debian keeps nginx off a user's PATH, and `.ci/run` installs SeaweedFS into the checkout. */
const BESIDE_THE_PATH = ['/usr/sbin', join(root, '.cache/programs/bin')]

export function findOnPath(name: string): string | undefined {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), ...BESIDE_THE_PATH]
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path))
}

/** For `describe.skipIf` and `test.skip`. `npm test -- --require-programs` allows no such skip. */
export function lacksProgram(name: TestProgram): boolean {
  return findOnPath(name) === undefined
}

export function programPath(name: TestProgram): string {
  const path = findOnPath(name)
  if (!path) throw new Error(`${name} was not found on the PATH.`)
  return path
}

export function findChromium(): string | undefined {
  const chosen = process.env.BERTH_CHROMIUM
  if (!chosen) return CHROMIUM_NAMES.map(findOnPath).find((path) => path !== undefined)
  if (!existsSync(chosen)) throw new Error(`BERTH_CHROMIUM names ${chosen}, which does not exist.`)
  return chosen
}

/** The folder of PostgreSQL's server programs, which Debian keeps off the PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : []
  const newestFirst = versions.toSorted((a, b) => Number(b) - Number(a))
  const initdb =
    findOnPath('initdb') ??
    newestFirst
      .map((version) => join(DEBIAN_POSTGRES, version, 'bin/initdb'))
      .find((path) => existsSync(path))
  return initdb && dirname(realpathSync(initdb))
}
