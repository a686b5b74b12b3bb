/**
 * The building blocks of input. They take values as forms and billing modules send them: text is
 * trimmed, a blank counts as null, and numbers and booleans may arrive as strings.
 */

import * as v from 'valibot'
import { plain } from './pasted.ts'

export const REQUIRED = 'This field is required.'

/** Of a server, a backup, a snapshot, an ISO, a template or its group. */
export const LONGEST_NAME = 40

export const MIB = 2 ** 20
export const GIB = 2 ** 30
const LARGEST_ID = 2 ** 31 - 1

/** A schema that takes `In` and gives `Out`. */
export type Field<In, Out = In> = v.GenericSchema<In, Out>

type Numeric = number | string

/* @__NO_SIDE_EFFECTS__ */
export function text(maxLength = 191): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.trim(),
    v.nonEmpty(REQUIRED),
    v.maxCodePoints(maxLength, `Must be at most ${maxLength} characters.`),
    v.check((value) => !/[\p{Cc}\p{Cs}]/u.test(value), 'Must not contain control characters.'),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function matching(pattern: RegExp, message: string, maxLength = 191): Field<string> {
  return v.pipe(text(maxLength), v.regex(pattern, message))
}

/** Text that a machine reads, such as an address, however it was typed or pasted. */
/* @__NO_SIDE_EFFECTS__ */
export function plainText(maxLength = 191, tidy = plain): Field<string> {
  // Declared a normalization: the API's description leaves out any rule that follows a transform.
  const tidying = { ...v.transform(tidy), type: 'normalize' }
  return v.pipe(
    text(maxLength),
    tidying,
    v.maxLength(maxLength, `Must be at most ${maxLength} characters.`),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function identifier(pattern: RegExp, message: string, maxLength = 191): Field<string> {
  return v.pipe(plainText(maxLength), v.regex(pattern, message))
}

/* @__NO_SIDE_EFFECTS__ */
export function integer(min: number, max: number, tooSmall?: string): Field<Numeric, number> {
  const whole = 'Must be a whole number.'
  return v.pipe(
    v.union([v.number(), v.string()], whole),
    v.check((value) => !isBlank(value), REQUIRED),
    v.check((value) => typeof value === 'number' || /^\s*-?\d+\s*$/.test(value), whole),
    v.transform(Number),
    v.integer(whole),
    v.minValue(min, tooSmall ?? `Must be at least ${min}.`),
    v.maxValue(max, `Must be at most ${max}.`),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function id(): Field<Numeric, number> {
  return integer(1, LARGEST_ID)
}

/* @__NO_SIDE_EFFECTS__ */
export function ids(maxCount: number): Field<Numeric[], number[]> {
  return v.pipe(
    v.array(id(), 'Must be a list of ids.'),
    v.maxLength(maxCount, `Must have at most ${maxCount} entries.`),
    v.transform((values) => [...new Set(values)]),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function bytes(minMib = 0): Field<Numeric, number> {
  const tooSmall = minMib > 0 ? `Must be at least ${minMib} MiB.` : 'Must not be negative.'
  return integer(minMib * MIB, Number.MAX_SAFE_INTEGER, tooSmall)
}

/* @__NO_SIDE_EFFECTS__ */
export function port(): Field<Numeric, number> {
  return integer(1, 65_535)
}

/* @__NO_SIDE_EFFECTS__ */
export function vmid(): Field<Numeric, number> {
  return integer(100, 999_999_999)
}

/* @__NO_SIDE_EFFECTS__ */
export function flag(): Field<boolean | 0 | 1 | '0' | '1' | 'true' | 'false', boolean> {
  return v.pipe(
    v.union([v.boolean(), v.picklist([0, 1, '0', '1', 'true', 'false'])], 'Must be true or false.'),
    v.transform((value) => value === true || value === 1 || value === '1' || value === 'true'),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function oneOf<const T extends string>(options: readonly T[]): Field<T> {
  return v.picklist(options, `Must be one of: ${options.join(', ')}.`)
}

/** As `oneOf`, for a value that comes from a URL and so is typed as any text. */
/* @__NO_SIDE_EFFECTS__ */
export function choice<const T extends string>(options: readonly T[]): Field<string, T> {
  return v.pipe(text(), oneOf(options))
}

/* @__NO_SIDE_EFFECTS__ */
export function uuid(): Field<string> {
  return v.pipe(text(), v.uuid('Must be a UUID.'), v.toLowerCase())
}

/** Needs its offset from UTC: a bare date or time would be another moment in each zone. */
/* @__NO_SIDE_EFFECTS__ */
export function moment(): Field<string> {
  const message = 'Must be a time with its zone, such as 2026-01-31T00:00:00Z.'
  return v.pipe(
    text(),
    v.isoTimestamp(message),
    v.check((value) => /^[12]/.test(value) && !Number.isNaN(Date.parse(value)), message),
    // `Date` would take 30 February for a day in March.
    v.check(
      (value) => new Date(value.slice(0, 10)).getUTCDate() === Number(value.slice(8, 10)),
      'That month has no such day.',
    ),
  )
}

/** A body with two forms. Each request is held to one, so a refusal has that form's messages. */
/* @__NO_SIDE_EFFECTS__ */
export function either<Usual extends v.GenericSchema, Other extends v.GenericSchema>(
  usual: Usual,
  other: Other,
  isOther: (input: unknown) => boolean,
): v.LazySchema<Usual | Other> & { forms: [Usual, Other] } {
  return { ...v.lazy((input) => (isOther(input) ? other : usual)), forms: [usual, other] }
}

/** As `either`, for more forms. `pick` names one, and the API's description has those names. */
/* @__NO_SIDE_EFFECTS__ */
export function oneFormOf<Forms extends Record<string, v.GenericSchema>>(
  forms: Forms,
  pick: (input: unknown) => keyof Forms,
): v.LazySchema<Forms[keyof Forms]> & { forms: v.GenericSchema[] } {
  const titled = Object.entries(forms).map(([name, form]) => v.pipe(form, v.title(name)))
  return { ...v.lazy((input) => forms[pick(input)]), forms: titled }
}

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

/* @__NO_SIDE_EFFECTS__ */
export function email(): Field<string> {
  return matching(/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)*$/, 'Must be an e-mail address.')
}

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

export const HOSTNAME = /^(?!-)[A-Za-z0-9-]{1,63}(?<!-)(\.(?!-)[A-Za-z0-9-]{1,63}(?<!-))*$/

/* @__NO_SIDE_EFFECTS__ */
export function hostname(): Field<string> {
  return identifier(
    HOSTNAME,
    'Must be a name such as web-1.example.com: letters, digits and inner hyphens, with dots between the parts.',
    253,
  )
}

/** Checks the form only; the API stores the canonical spelling. */
/* @__NO_SIDE_EFFECTS__ */
export function ipAddress(): Field<string> {
  return v.pipe(
    plainText(),
    v.check((value) => !value.includes('/'), 'Leave out the prefix: it has a field of its own.'),
    v.check((value) => !value.includes('%'), 'Leave out the zone (the part from “%”).'),
    v.ip('Must be an IPv4 or IPv6 address.'),
    // The check above lets a leading zero through in the IPv4 end of an IPv6 address.
    v.check((value) => !/[:.]0\d+\.|\.0\d/.test(value), 'Must be an IPv4 or IPv6 address.'),
  )
}

/** Takes colons, hyphens, spaces, Cisco's dots or no separator, and gives lower case with colons. */
/* @__NO_SIDE_EFFECTS__ */
export function macAddress(): Field<string> {
  return v.pipe(
    plainText(),
    v.transform((value) => value.replace(/[ :.-]/g, '').toLowerCase()),
    v.regex(/^[0-9a-f]{12}$/, 'Must be a MAC address, such as bc:24:11:00:00:01.'),
    v.check((hex) => /^.[02468ace]/.test(hex), 'Must be a unicast address.'),
    v.check((hex) => /[^0]/.test(hex), 'Must not be all zeros.'),
    v.transform((hex) => hex.replace(/(..)(?!$)/g, '$1:')),
  )
}

function isBlank(value: unknown): boolean {
  return typeof value === 'string' && value.trim() === ''
}
