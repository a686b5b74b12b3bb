import { readFile } from 'node:fs/promises'
import * as v from 'valibot'
import { messageOf } from '../../errors.ts'
import { StartupError } from '../../startup-error.ts'

/** Reads a flag as the panel's forms read the same field. No refusal quotes it. */
export function parsed<T>(name: string, field: v.GenericSchema<string, T>, text: string): T {
  const result = v.safeParse(field, text)
  if (result.success) return result.output
  throw new StartupError(`${name}: ${result.issues[0].message}`)
}

export function textOf(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: unknown) => {
    throw new StartupError(`Cannot read ${file}: ${messageOf(error)}.`)
  })
}

export function noSuch(what: string, given: string, choices: string[]): StartupError {
  const rest = choices.length > 0 ? `Choose from: ${choices.join(', ')}.` : 'There is none at all.'
  return new StartupError(`There is no ${what} "${given}". ${rest}`)
}
