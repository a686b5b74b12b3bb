import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './parts.ts'

/** The browser tests that CI has time for: every page once, the shell, and a server's life. */
const CORE = [
  'delivery/budgets',
  'delivery/every-page',
  'delivery/federation',
  'delivery/first-load',
  'delivery/https-proxy',
  'delivery/start',
  'journey',
  'real-guests',
  'shell-live',
  'shell-remotes',
  'shell-session',
]

/** Playwright would pass over a name that matches no file. */
export function coreSpecs(): string[] {
  const files = CORE.map((name) => `e2e/${name}.spec.ts`)
  const missing = files.find((file) => !existsSync(join(root, file)))
  if (missing) throw new Error(`${missing} is listed as a core test, and does not exist.`)
  return files
}
