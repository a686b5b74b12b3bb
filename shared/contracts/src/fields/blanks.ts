/** What a field gives when it is left out, null or blank. */

import * as v from 'valibot'
import type { Field } from './basic.ts'
import { isBlank } from './is-blank.ts'

/** Null, or a blank as an empty form field sends it, gives null. */
/* @__NO_SIDE_EFFECTS__ */
export function orNull<In, Out>(field: Field<In, Out>): Field<In | null | '', Out | null> {
  const blank = v.pipe(
    v.union([v.null(), v.pipe(v.string(), v.regex(/^\s*$/))]),
    v.transform(() => null),
  )
  const chosen = v.lazy((input) => (input === null || isBlank(input) ? blank : field))
  // `lazy` picks one schema by the input, so a refusal carries the field's own message.
  return chosen as Field<In | null | '', Out | null>
}

/** As `orNull`, and may be left out. */
/* @__NO_SIDE_EFFECTS__ */
export function optional<In, Out>(
  field: Field<In, Out>,
): v.OptionalSchema<Field<In | null | '', Out | null>, null> {
  return v.optional(orNull(field), null)
}

/** Left out, null or blank, it has the default. */
/* @__NO_SIDE_EFFECTS__ */
export function withDefault<In, Out>(
  field: Field<In, Out>,
  fallback: NoInfer<In & Out>,
): v.OptionalSchema<Field<In | null | '', Out>, In> {
  const filled = v.pipe(
    orNull(field),
    v.transform((value) => value ?? fallback),
  )
  return v.optional(filled, fallback)
}

/** For a change: left out, null or blank, it gives undefined, and the stored value stays. */
/* @__NO_SIDE_EFFECTS__ */
export function orKept<In, Out>(
  field: Field<In, Out>,
): v.OptionalSchema<Field<In | null | '', Out | undefined>, undefined> {
  return v.optional(
    v.pipe(
      orNull(field),
      v.transform((value) => value ?? undefined),
    ),
  )
}
