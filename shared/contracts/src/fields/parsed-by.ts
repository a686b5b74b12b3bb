import * as v from 'valibot'
import { type Field, text } from '../fields.ts'

/** Text that `parse` can read. It gives null for any other. */
export function parsedBy<Out>(
  parse: (text: string) => Out | null,
  maxLength: number,
  message: string,
): Field<string, Out> {
  return v.pipe(
    text(maxLength),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const parsed = parse(dataset.value)
      if (parsed === null) addIssue({ message })
      return parsed ?? NEVER
    }),
  )
}
