import { validate } from '@berth/contracts'
import type * as v from 'valibot'
import { StartupError } from '../startup-error.ts'

/** Fails with a line for each variable that is wrong. */
export function readEnvironment<Schema extends v.GenericSchema>(
  schema: Schema,
  variables: NodeJS.ProcessEnv,
): v.InferOutput<Schema> {
  const checked = validate(schema, { ...variables })
  if (checked.ok) return checked.value
  const lines = Object.entries(checked.errors).map(([name, [problem]]) => `${name}: ${problem}`)
  throw new StartupError(lines.join('\n'))
}
