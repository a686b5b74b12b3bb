import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { root } from '../../scripts/lib/parts.ts'

const CACHE = join(root, '.cache')
const EMPTY = join(CACHE, `empty-database-${manifest.dependencies['@electric-sql/pglite']}`)
const MAKE = `import { PGlite } from '@electric-sql/pglite'
await (await PGlite.create(process.argv[1])).close()`

/** Making an embedded database takes seconds, so a test's panel starts from a copy of an empty one. */
export function copyEmptyDatabase(dataDir: string): void {
  cpSync(EMPTY, join(dataDir, 'database'), { recursive: true })
}

/** Playwright's global set-up. */
export default function makeEmptyDatabase(): void {
  if (existsSync(EMPTY)) return
  mkdirSync(CACHE, { recursive: true })
  const unfinished = mkdtempSync(`${EMPTY}.`)
  const script = ['--liftoff-only', '--input-type=module', '--eval', MAKE]
  execFileSync(process.execPath, [...script, unfinished], { cwd: root })
  renameSync(unfinished, EMPTY)
}
