/** `npm test`: builds, runs vitest and then Playwright, and adds up their results. */

import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { labObstacle } from '../api/lab.ts'
import { coreArguments } from './lib/core-tests.ts'
import { root } from './lib/parts.ts'
import { startOwnPostgres } from './lib/postgres.ts'
import { buildOrExit, runNode } from './lib/processes.ts'
import {
  findChromium,
  findOnPath,
  findPostgres,
  lacksProgram,
  TEST_PROGRAMS,
} from './lib/programs.ts'
import { shareSeaweedFs } from './lib/seaweedfs.ts'

const PLAYWRIGHT = join(root, 'e2e/node_modules/@playwright/test/cli.js')
const REPORTS = join(root, '.cache/reports')

const vitestReport = v.pipe(
  v.object({ numPassedTests: v.number(), numFailedTests: v.number(), numPendingTests: v.number() }),
  v.transform((report) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests,
  })),
)
const playwrightReport = v.pipe(
  v.object({
    stats: v.object({ expected: v.number(), unexpected: v.number(), skipped: v.number() }),
  }),
  v.transform(({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected,
    skipped: stats.skipped,
  })),
)
type Counts = v.InferOutput<typeof vitestReport>

const isCore = process.argv.includes('--core')
const only = isCore ? coreArguments() : { vitest: [], playwright: [] }

// Exiting, unlike dying of the signal, stops the servers.
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => process.exit(1))

await buildOrExit()
for (const name of TEST_PROGRAMS.filter(lacksProgram)) goWithout(name, '--require-programs')
if (!lacksProgram('weed')) await shareSeaweedFs()
checkLab()
await providePostgres()
await provideChromium()
rmSync(REPORTS, { recursive: true, force: true })
mkdirSync(REPORTS, { recursive: true })

const results = [await runVitest(), await runPlaywright()]
const total = (kind: keyof Counts): number => results.reduce((sum, counts) => sum + counts[kind], 0)
if (isCore) console.log('Only the core ran. npm test runs them all.')
console.log(`${total('passed')} passed, ${total('failed')} failed, ${total('skipped')} skipped`)
process.exitCode = total('failed') === 0 ? 0 : 1

async function providePostgres(): Promise<void> {
  if (process.env.BERTH_TEST_DATABASE_URL) return
  const programs = findPostgres()
  if (programs) process.env.BERTH_TEST_DATABASE_URL = (await startOwnPostgres(programs)).socketUrl
  else goWithout("PostgreSQL's initdb", '--require-postgres')
}

function checkLab(): void {
  const obstacle = labObstacle()
  if (!obstacle) return
  console.error(obstacle)
  goWithout('A lab of libvirt nodes', '--require-programs')
}

function goWithout(program: string, requiringFlag: string): void {
  if (process.argv.includes(requiringFlag)) {
    console.error(`${program} was not found, and the tests that need it may not be skipped.`)
    process.exit(1)
  }
  console.error(`${program} was not found, so the tests that need it are skipped.`)
}

async function provideChromium(): Promise<void> {
  if (findChromium()) return
  if (process.getuid?.() === 0 && findOnPath('apt-get')) {
    console.error('Chromium was not found. Installing it with apt-get…')
    spawnSync('sh', ['-c', 'apt-get update && apt-get install -y chromium-headless-shell'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      stdio: 'inherit',
    })
    if (findChromium()) return
  }
  console.error("Chromium was not found. Installing Playwright's own…")
  if (await runNode([PLAYWRIGHT, 'install', '--only-shell', 'chromium'])) return
  console.error('Could not install Chromium. Put it on the PATH, or name it in BERTH_CHROMIUM.')
  process.exit(1)
}

async function runVitest(): Promise<Counts> {
  const report = join(REPORTS, 'vitest.json')
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`]
  const succeeded = await runNode([
    'node_modules/vitest/vitest.mjs',
    'run',
    ...reporters,
    ...only.vitest,
  ])
  return countsIn(report, vitestReport, succeeded)
}

async function runPlaywright(): Promise<Counts> {
  const report = join(REPORTS, 'playwright.json')
  const succeeded = await runNode(
    [PLAYWRIGHT, 'test', '--reporter=list,json', ...only.playwright],
    {
      cwd: join(root, 'e2e'),
      env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    },
  )
  return countsIn(report, playwrightReport, succeeded)
}

/** A run that broke outside any test, as on a bad import, counts as one failure. */
function countsIn(
  report: string,
  schema: v.GenericSchema<unknown, Counts>,
  succeeded: boolean,
): Counts {
  if (!existsSync(report)) return { passed: 0, failed: 1, skipped: 0 }
  const counts = v.parse(schema, JSON.parse(readFileSync(report, 'utf8')))
  return { ...counts, failed: Math.max(counts.failed, succeeded ? 0 : 1) }
}
