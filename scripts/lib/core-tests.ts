import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './parts.ts'

/** The browser tests that CI has time for: every page once, the shell, and a server's life. */
const BROWSER_TESTS = [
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

/** The API's tests that CI has no time for. Each is slow, and has only a few cases. */
const LONG_API_TESTS = [
  'commands/node-check/node-check',
  'commands/serve',
  'features/recovery/odd-cases',
  'features/recovery/report',
  'features/webhooks/crash',
  'import/billing',
  'panel-backup/full-disk',
  'panel-backup/under-load',
  'processes/hanging-nodes',
  'web/openapi/generated-client',
]

/** What narrows each runner to the core. */
export function coreArguments(): { vitest: string[]; playwright: string[] } {
  return {
    vitest: LONG_API_TESTS.map((name) => `--exclude=${existing(`api/src/${name}.db.test.ts`)}`),
    playwright: BROWSER_TESTS.map((name) => existing(`e2e/${name}.spec.ts`)),
  }
}

/** A runner would pass over a name that matches no file. */
function existing(file: string): string {
  if (!existsSync(join(root, file)))
    throw new Error(`${file} is listed for CI, and does not exist.`)
  return file
}
