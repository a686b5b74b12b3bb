import { readFile } from 'node:fs/promises'
import { messageOf } from '../errors.ts'
import { StartupError } from '../startup-error.ts'

/** A file that the operator named in a flag. */
export function readNamedFile(file: string): Promise<Buffer> {
  return readFile(file).catch((error: unknown) => {
    throw new StartupError(`Cannot read ${file}: ${messageOf(error)}.`)
  })
}
