/** `npm run bench`: a big installation against one of a tenth its size, in one run. */

import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Argument, Command } from 'commander'
import { EXTRAS, runBench, SCENARIOS } from '../api/bench.ts'
import { wholeNumber } from './lib/options.ts'
import { startOwnPostgres } from './lib/postgres.ts'
import { runNode } from './lib/processes.ts'
import { findChromium, findPostgres } from './lib/programs.ts'

const known = [...SCENARIOS, ...EXTRAS]
const command: Command = new Command('npm run bench --')
  .description('Measure Berth with 1,000 servers and with 10,000, on PostgreSQL.')
  .addArgument(new Argument('[scenarios...]', 'only these').choices(known.map(({ name }) => name)))
  .option('--minutes <number>', 'how long memory is watched', wholeNumber, 10)
  .option('--keep <folder>', 'keep the seeded data there, and use it again')
  .parse()
const { minutes, keep } = command.opts<{ minutes: number; keep?: string }>()
const named = known.filter(({ name }) => command.args.includes(name))

const programs = findPostgres()
if (!programs) command.error('The benchmark starts a PostgreSQL server, and initdb was not found.')
if (!(await runNode(['--import', 'tsx', 'scripts/build.ts']))) process.exit(1)

const folder = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), 'berth-bench-'))
mkdirSync(folder, { recursive: true })
// PostgreSQL may run as another user.
chmodSync(folder, 0o755)
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))
const postgres = await startOwnPostgres(programs, { keepIn: join(folder, 'postgres') })
if (!keep) process.once('exit', () => rmSync(folder, { recursive: true }))

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`)
const failures = await runBench({
  scenarios: named.length > 0 ? named : SCENARIOS,
  postgresUrl: postgres.url,
  folder,
  minutes,
  chromium: findChromium(),
})
console.log(`\n${failures.join('\n') || 'Every target was met.'}`)
process.exit(failures.length > 0 ? 1 : 0)
