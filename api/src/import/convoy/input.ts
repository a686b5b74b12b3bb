import { unwrapped } from '@berth/contracts'
import { StartupError } from '../../startup-error.ts'

const ORIGIN = /^https?:\/\/[\w.:[\]-]+$/
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

/** Takes any page of the panel, or its API's address. No refusal quotes it: it may be a token. */
export function originOf(typed: string, { allowHttp = false }): string {
  const clean = unwrapped(typed)
  const spelled = clean.includes('://') ? clean : `https://${clean}`
  const url = URL.parse(spelled)
  if (!url || !ORIGIN.test(url.origin) || url.username !== '' || url.password !== '') {
    throw new StartupError(
      "Give Convoy's address, such as https://panel.example.com, without a login or a token.",
    )
  }
  if (url.protocol === 'http:' && !allowHttp && !LOOPBACK.test(url.hostname)) {
    throw new StartupError(
      'Over http:// the token would travel unencrypted. Use https://, or --allow-http on a network of your own.',
    )
  }
  return url.origin
}

export function tokenIn(typed: string): string {
  const token = unwrapped(unwrapped(typed).replace(/^(authorization:\s*)?bearer\s+/i, ''))
  if (/^\d+\|[!-~]+$/.test(token)) return token
  throw new StartupError("Convoy's token must be a number, a bar and letters, such as 7|AbC…")
}
