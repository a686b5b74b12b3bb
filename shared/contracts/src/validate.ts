import * as v from 'valibot'
import { REQUIRED } from './fields.ts'

/** Messages by dotted path, such as `limits.memory`. The key `''` is the input as a whole. */
export type FieldErrors = Record<string, string[]>

export type Validated<T> = { ok: true; value: T } | { ok: false; errors: FieldErrors }

/** Forms and the API both validate through this, so they refuse the same input in the same words. */
export function validate<S extends v.GenericSchema>(
  schema: S,
  input: unknown,
): Validated<v.InferOutput<S>> {
  const result = v.safeParse(schema, input, { abortPipeEarly: true })
  if (result.success) return { ok: true, value: result.output }
  // Not an object yet, in which a field named `toString` would find a function.
  const errors = new Map<string, string[]>()
  for (const issue of result.issues) {
    const field = v.getDotPath(issue) ?? ''
    errors.set(field, [...(errors.get(field) ?? []), messageOf(issue)])
  }
  return { ok: false, errors: Object.fromEntries(errors) }
}

function messageOf(issue: v.BaseIssue<unknown>): string {
  if (issue.kind !== 'schema') return issue.message
  if (issue.input === undefined || issue.input === null) return REQUIRED
  return issue.type === 'object' ? 'Must be an object.' : issue.message
}
