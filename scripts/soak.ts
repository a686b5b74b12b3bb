/** `npm run soak`: thousands of operations on many processes, while everything around them fails. */

import { randomInt } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Command } from 'commander'
import { runSoak, type Tally } from '../api/soak.ts'
import { wholeNumber } from './lib/options.ts'
import { startOwnPostgres } from './lib/postgres.ts'
import { buildOrExit } from './lib/processes.ts'
import { findPostgres } from './lib/programs.ts'

const command: Command = new Command('npm run soak --')
  .description('Run random operations while processes, the database and simulated nodes fail.')
  .option('--seed <number>', 'decides the requests and the faults (default: any)', wholeNumber)
  .option('--operations <number>', 'how many must be accepted', wholeNumber, 2000)
  .option('--minutes <number>', 'fail if it takes longer', wholeNumber, 30)
  .parse()
const options = command.opts<{ seed?: number; operations: number; minutes: number }>()
const { seed = randomInt(1, 1_000_000), operations, minutes } = options

const programs = findPostgres()
if (!programs) command.error('The soak starts a PostgreSQL server, and initdb was not found.')
await buildOrExit('api')

const ending = new AbortController()
const end = (why: string) => (): void => ending.abort(new Error(why))
process.on('SIGINT', end('it was interrupted.')).on('SIGTERM', end('it was interrupted.'))
setTimeout(end(`it took over ${minutes} min.`), Math.min(minutes * 60_000, 2 ** 31 - 1))

let reported = 0
function onProgress({ accepted, faults, findings }: Tally): void {
  if (accepted.total < reported + 100) return
  reported = accepted.total
  console.log(`${reported} operations, ${faults.total} faults, ${findings.length} findings`)
}

const folder = mkdtempSync(join(tmpdir(), 'berth-soak-'))
console.log(`Soaking with the seed ${seed}. The logs are in ${folder}.`)
const postgres = await startOwnPostgres(programs)
const startedAt = Date.now()
const tally = await runSoak({
  seed,
  operations,
  postgres,
  folder,
  signal: ending.signal,
  onProgress,
})

console.log()
for (const name of ['accepted', 'refused', 'unanswered', 'endings', 'faults'] as const) {
  console.log(`${name} ${tally[name].total}: ${tally[name].toString()}`)
}
console.log(`taken up by another worker: ${tally.revived}\n`)
for (const finding of tally.findings) console.log(finding)

const hasPassed = tally.findings.length === 0
const seconds = Math.round((Date.now() - startedAt) / 1000)
console.log(`The soak with the seed ${seed} ${hasPassed ? 'passed' : 'failed'} after ${seconds} s.`)
if (hasPassed) rmSync(folder, { recursive: true })
process.exit(hasPassed ? 0 : 1)
