/** How a node is reached over SSH, as people paste it. */

import * as v from 'valibot'
import { type Field, identifier, plainText } from '../fields.ts'
import { type NodeAddress, parseNodeAddress } from './node-access.ts'
import { parsedBy } from './parsed-by.ts'
import { unwrapped } from './pasted.ts'

export const SSH_PORT = 22

const USER = /^[A-Za-z_][\w.-]*$/

export interface SshAddress extends NodeAddress {
  user: string | null
}

/** Takes a host with or without a user and a port, also as an `ssh://` URL or an `ssh` command. */
export function parseSshAddress(pasted: string): SshAddress | null {
  let port = String(SSH_PORT)
  const destination = unwrapped(pasted)
    .replace(/^([$#]\s+)?ssh\s+/i, '')
    .replace(/(?:^|\s)-p\s*(\d+)(?!\S)/, (_, digits: string) => {
      port = digits
      return ''
    })
    .trim()
  const [, user = null, authority = ''] =
    /^(?:(?:qemu\+)?ssh:\/\/)?(?:([^@\s]+)@)?([^/\s]+)(?:\/|\/system)?$/i.exec(destination) ?? []
  const host = v.IPV6_REGEX.test(authority) ? `[${authority}]` : authority
  const address = parseNodeAddress(/:\d+$/.test(host) ? host : `${host}:${port}`)
  return address && (user === null || USER.test(user)) ? { ...address, user } : null
}

/* @__NO_SIDE_EFFECTS__ */
export function sshAddress(): Field<string, SshAddress> {
  const message = 'Must be a host name or IP address, such as kvm1.example.com or 192.0.2.5:2222.'
  return parsedBy(parseSshAddress, 2000, message)
}

/* @__NO_SIDE_EFFECTS__ */
export function sshUser(): Field<string> {
  return identifier(USER, 'Must be a user name, such as root.', 32)
}

/** Alone, or in the line that `ssh-keygen -l` or `ssh` prints. Gives `SHA256:` and its 43 characters. */
/* @__NO_SIDE_EFFECTS__ */
export function hostKey(): Field<string> {
  const digest = /^(?:(?:(?!SHA256:).)*SHA256:\s*)?([\w+/]{43})(?![\w+/])(?!.*SHA256:).*$/i
  return v.pipe(
    plainText(400, unwrapped),
    v.transform((line) => line.replace(digest, 'SHA256:$1')),
    v.regex(
      /^SHA256:[A-Za-z\d+/]{43}$/,
      'Must be one fingerprint as ssh-keygen -l prints it: SHA256: and 43 characters.',
    ),
  )
}

/** Only the API reads it, and says what is wrong with it. */
/* @__NO_SIDE_EFFECTS__ */
export function privateKey(): Field<string> {
  return v.pipe(v.string('Must be text.'), v.maxLength(20_000, 'This is too long for a key.'))
}
