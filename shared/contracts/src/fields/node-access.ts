/** A node's address and token, as people paste them. */

import * as v from 'valibot'
import { type Field, HOSTNAME, plainText } from '../fields.ts'
import { parsedBy } from './parsed-by.ts'
import { unwrapped, urlIn } from './pasted.ts'

export const PROXMOX_PORT = 8006
const HTTPS_PORT = 443

const TOKEN_ID = /^[!-~]+@[A-Za-z][\w.-]+![A-Za-z][\w.-]+$/

export interface NodeAddress {
  /** Lower case, and an IPv6 address without brackets. */
  host: string
  port: number
}

export interface NodeToken {
  id: string
  secret: string
}

/** A URL's port is the browser's, 443. Anything else without one has Proxmox's. */
export function parseNodeAddress(pasted: string): NodeAddress | null {
  const clean = unwrapped(pasted).toLowerCase()
  const [, scheme, authority = ''] = /^(https?:\/\/)?([^/?#]*)/.exec(clean) ?? []
  const parts = v.IPV6_REGEX.test(authority)
    ? [authority, `[${authority}]`]
    : /^(\[[\da-f:.]+\]|[^:@%\\\s]+)(?::(\d+))?$/.exec(authority)
  const [, name = '', digits] = parts ?? []
  const url = urlIn(`https://${name}`)
  if (!url || (!scheme && clean.includes('://'))) return null

  const host = url.hostname.replace(/^\[|[\].]$/g, '')
  const port = digits ? Number(digits) : scheme === 'https://' ? HTTPS_PORT : PROXMOX_PORT
  // To a URL, "10.0.1" and "8006" are IPv4 addresses too.
  const isHost = v.IPV4_REGEX.test(host) ? host === name : host.includes(':') || HOSTNAME.test(host)
  return isHost && host.length <= 253 && port >= 1 && port <= 65_535 ? { host, port } : null
}

export function formatNodeAddress({ host, port }: NodeAddress): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`
}

/** Takes `user@realm!name=secret`, also as the header that carries it. */
export function parseNodeToken(pasted: string): NodeToken | null {
  const header = unwrapped(unwrapped(pasted).replace(/^authorization:/i, ''))
  const whole = unwrapped(header.replace(/^PVEAPIToken=/i, ''))
  const [, id = '', secret = ''] = /^(\S+?![\w.-]+)\s*=\s*([!-~]+)$/.exec(whole) ?? []
  return TOKEN_ID.test(id) ? { id, secret } : null
}

/* @__NO_SIDE_EFFECTS__ */
export function nodeAddress(): Field<string, NodeAddress> {
  const message = 'Must be a host name, IP address or URL, such as pve.example.com:8006.'
  return parsedBy(parseNodeAddress, 2000, message)
}

/* @__NO_SIDE_EFFECTS__ */
export function nodeToken(): Field<string, NodeToken> {
  return parsedBy(parseNodeToken, 400, 'Must look like user@realm!token=secret.')
}

/* @__NO_SIDE_EFFECTS__ */
export function tokenId(): Field<string> {
  return v.pipe(plainText(191, unwrapped), v.regex(TOKEN_ID, 'Must look like user@realm!token.'))
}

/* @__NO_SIDE_EFFECTS__ */
export function tokenSecret(): Field<string> {
  return v.pipe(
    plainText(191, unwrapped),
    v.regex(/^[!-~]+$/, "Must be the token's secret, without spaces."),
  )
}

/** In any case, with or without colons or the label that `openssl` prints. Gives upper-case pairs joined by colons. */
/* @__NO_SIDE_EFFECTS__ */
export function fingerprint(): Field<string> {
  return v.pipe(
    plainText(191, unwrapped),
    v.transform((value) => value.replace(/^.*fingerprint\s*[=:│]|[\s:]/gi, '').toUpperCase()),
    v.regex(/^[0-9A-F]{64}$/, 'Must be a SHA-256 fingerprint: 32 pairs of hex digits.'),
    v.transform((hex) => hex.replace(/(..)(?!$)/g, '$1:')),
  )
}
