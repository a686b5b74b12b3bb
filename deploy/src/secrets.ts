/** Keeps secrets out of what other programs say, before their words are stored, logged or shown. */

import { escape, unescape } from 'node:querystring'

const HIDDEN = '[hidden]'
/** An encoding that is shorter may occur by chance. */
const SHORTEST_ENCODING = 8

/** What a hook script or a storage's tool may print of its own settings. */
const NAMED_SECRET = /((?:password|secret|token|ticket)["']?\s*[=:]\s*|-\w*password |Bearer )\S+/gi
const URL_PASSWORD = /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g
/** A signed link is as good as a password. */
const URL_QUERY = /(:\/\/[^\s?]*\?)\S+/g

/** Hides these secrets, however they are encoded. Call it before the text is cut short. */
export function hide(text: string, secrets: readonly string[]): string {
  return secrets
    .filter((secret) => secret !== '')
    .flatMap((secret) => [secret, ...encodingsOf(secret)])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text)
}

/** Hides what looks like a secret, where the secrets themselves are not known. */
export function withoutSecrets(text: string): string {
  return text
    .replace(NAMED_SECRET, `$1${HIDDEN}`)
    .replace(URL_PASSWORD, `$1${HIDDEN}`)
    .replace(URL_QUERY, `$1${HIDDEN}`)
}

/** A link's password, and each value of its query that is long enough to be a signature. */
export function secretsIn(link: string): string[] {
  const { href, password, searchParams } = new URL(link)
  const values = [...searchParams.values()].filter((value) => value.length >= SHORTEST_ENCODING)
  const hasSecret = password !== '' || values.length > 0
  return hasSecret ? [href, password, unescape(password), ...values] : []
}

function encodingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret)
  // Within a longer text, as in a login, base64 spells it in one of three ways.
  const inBase64 = [0, 1, 2].flatMap((start) => {
    const groups = bytes.subarray(start, bytes.length - ((bytes.length - start) % 3))
    return [groups.toString('base64'), groups.toString('base64url')]
  })
  const inText = [
    escape(bytes.toString()),
    new URLSearchParams({ '': secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1),
    secret.replace(/\s+/g, ' '),
  ]
  const inBytes = [...inBase64, bytes.toString('hex')]
  return [...inText, ...inBytes.filter(({ length }) => length >= SHORTEST_ENCODING)]
}
