import * as v from 'valibot'
import { type Field, REQUIRED } from './basic.ts'

/** Never trimmed: a space is part of the password. */
/* @__NO_SIDE_EFFECTS__ */
export function panelPassword(): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.nonEmpty(REQUIRED),
    v.minCodePoints(8, 'Must be at least 8 characters.'),
    v.maxCodePoints(128, 'Must be at most 128 characters.'),
  )
}

/** A password as typed to prove who one is: no rule of length, which may have changed since. */
/* @__NO_SIDE_EFFECTS__ */
export function typedPassword(): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.nonEmpty(REQUIRED),
    v.maxLength(1024, 'Must be at most 1024 characters.'),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function systemPassword(): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.nonEmpty(REQUIRED),
    v.regex(/^[ -~]*$/, 'Must use only printable ASCII characters, which every console can type.'),
    v.minLength(8, 'Must be at least 8 characters.'),
    v.maxLength(191, 'Must be at most 191 characters.'),
    v.check(
      (password) => !/^\$([156]|2[ay])\$.+\$./.test(password),
      'Must not look like a password hash: the node would store it as one.',
    ),
  )
}

/** A password that may be left out. Unlike other fields, spaces alone do not count as blank. */
/* @__NO_SIDE_EFFECTS__ */
export function optionalPassword(
  field: Field<string>,
): v.OptionalSchema<Field<string | null>, null> {
  const none = v.pipe(
    v.nullable(v.literal('')),
    v.transform(() => null),
  )
  return v.optional(
    v.lazy((input) => (input === null || input === '' ? none : field)),
    null,
  )
}
