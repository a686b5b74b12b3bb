import * as v from 'valibot'
import { isBlank } from './is-blank.ts'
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

/* @__NO_SIDE_EFFECTS__ */
export function email(): Field<string> {
  return matching(/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)*$/, 'Must be an e-mail address.')
}
