import * as v from 'valibot'
import { type Field, text } from './basic.ts'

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
