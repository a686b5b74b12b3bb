import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

/** Tests that start `berth` run its bundle, which loads in a third of the time that the source takes. */
export default function buildCommand() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', 'api'], {
    cwd: join(import.meta.dirname, '../../..'),
    stdio: 'inherit',
  })
}
