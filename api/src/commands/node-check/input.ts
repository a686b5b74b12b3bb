import * as v from 'valibot'
import { StartupError } from '../../startup-error.ts'

/** Reads a flag as the panel's forms read the same field. No refusal quotes it. */
export function parsed<T>(name: string, field: v.GenericSchema<string, T>, text: string): T {
  const result = v.safeParse(field, text)
  if (result.success) return result.output
  throw new StartupError(`${name}: ${result.issues[0].message}`)
}

export function noSuch(what: string, given: string, choices: string[]): StartupError {
  const rest = choices.length > 0 ? `Choose from: ${choices.join(', ')}.` : 'There is none at all.'
  return new StartupError(`There is no ${what} "${given}". ${rest}`)
}
