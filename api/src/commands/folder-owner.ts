import { statSync } from 'node:fs'
import { join } from 'node:path'
import { StartupError } from '../startup-error.ts'

/** A key or a database that root leaves in the data folder would be closed to the panel's user. */
export function refuseToWriteAsRoot(dataDir: string): void {
  if (process.getuid?.() !== 0) return
  // Only a panel makes the cache, so its owner is the better witness.
  const [owner = 0] = [join(dataDir, 'cache'), dataDir].flatMap(
    (path) => statSync(path, { throwIfNoEntry: false })?.uid ?? [],
  )
  if (owner === 0) return
  throw new StartupError(
    `${dataDir} belongs to the user with id ${owner}, who could not read what root writes there.\n` +
      'Run this command as that user.',
  )
}
