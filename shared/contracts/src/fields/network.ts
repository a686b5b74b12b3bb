import * as v from 'valibot'
import { type Field, identifier, integer, plainText } from './basic.ts'

/* @__NO_SIDE_EFFECTS__ */
export function port(): Field<number | string, number> {
  return integer(1, 65_535)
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
