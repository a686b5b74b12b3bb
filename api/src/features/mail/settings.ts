import { isIPv4 } from 'node:net'
import { domainToASCII } from 'node:url'
import { email, text } from '@berth/contracts'
import addressparser from 'nodemailer/lib/addressparser'
import * as v from 'valibot'

export interface SmtpServer {
  host: string
  port: number
  /** From the first byte, by a STARTTLS that is required or taken if offered, or not at all. */
  tls: 'implicit' | 'required' | 'offered' | 'none'
  login: { user: string; pass: string } | null
}

export interface MailSettings {
  server: SmtpServer
  /** Without a name, mail carries the panel's. */
  from: { name: string; address: string }
  /** Where links lead. Never a request's Host header, which its sender chooses. */
  publicUrl: URL
}

/** It never repeats the value, which may hold a password. */
const NOT_AN_SMTP_URL =
  'Must be like smtp://user:password@host:587 or smtps://user:password@host, with nothing after ' +
  'the port. Percent-encode / ? # and % in the user and the password.'

export const smtpUrl = v.pipe(
  text(4096),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const server = readSmtpUrl(dataset.value)
    if (!server) addIssue({ message: NOT_AN_SMTP_URL })
    return server ?? NEVER
  }),
)

export const sender = v.pipe(
  text(400),
  v.transform((value) => addressparser(value, { flatten: true })),
  v.check(
    (list) => list.length === 1 && v.is(email(), list[0]?.address),
    'Must be one address, like panel@example.com or Example Cloud <panel@example.com>.',
  ),
  v.transform(([first]) => ({ name: first?.name ?? '', address: first?.address ?? '' })),
)

function readSmtpUrl(address: string): SmtpServer | null {
  if (!/^smtps?:\/\/[^/?#]+\/?$/i.test(address)) return null
  try {
    const url = new URL(address)
    // Under this scheme a URL only percent-encodes a host such as mail.münchen.de.
    const host = domainToASCII(url.hostname).replace(/^\[|\]$/g, '')
    const [user, pass] = [decodeURIComponent(url.username), decodeURIComponent(url.password)]
    if (host === '' || url.port === '0' || (user === '') !== (pass === '')) return null
    const login = user === '' ? null : { user, pass }
    const implicit = url.protocol === 'smtps:' || url.port === '465'
    const port = Number(url.port || (implicit ? 465 : 587))
    if (implicit) return { host, port, login, tls: 'implicit' }
    // A relay on this machine seldom has a certificate that is valid for that name.
    if (isLoopback(host)) return { host, port, login, tls: 'none' }
    return { host, port, login, tls: login ? 'required' : 'offered' }
  } catch {
    return null
  }
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'))
}
