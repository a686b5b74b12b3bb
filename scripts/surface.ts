/** `npm run surface [-- --update]`: holds what remotes rely on to the record of what was released. */

import { join, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { check } from './surface/check.ts'
import { currentSurface } from './surface/current.ts'

const record = relative(process.cwd(), join(import.meta.dirname, 'surface', 'released.txt'))

try {
  const { values } = parseArgs({ options: { update: { type: 'boolean', default: false } } })
  const { ok, message } = check(record, await currentSurface(), values)
  console.error(message)
  process.exitCode = ok ? 0 : 1
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
