export const LOGIN_PATH = '/auth/login'
export const FORGOT_PASSWORD_PATH = '/auth/forgot-password'

interface Place {
  pathname: string
  search: string
  hash: string
}

/** The login page, with the way back to `from`. */
export function loginUrl(from: Place, reason?: 'expired'): string {
  const query = new URLSearchParams()
  const next = from.pathname + from.search + from.hash
  // A password link's token must not move into a query, where a proxy would log it.
  if (next !== '/' && !/^\/auth\//i.test(next)) query.set('next', next)
  if (reason) query.set('reason', reason)
  return query.size > 0 ? `${LOGIN_PATH}?${query.toString()}` : LOGIN_PATH
}

/** Where signing in leads. Anyone can write a login link, so only a path on this origin counts. */
export function returnPath(loginAddress: string): string {
  const { origin, searchParams } = new URL(loginAddress)
  const next = searchParams.get('next') ?? ''
  // oxlint-disable-next-line no-restricted-properties -- Only browsers run this.
  if (!next.startsWith('/') || !URL.canParse(next, origin)) return '/'
  const target = new URL(next, origin)
  // Parsing turns `/.//host` into `//host`, which a browser would read as another origin.
  if (target.origin !== origin || /^\/(\/|auth(\/|$))/i.test(target.pathname)) return '/'
  return target.pathname + target.search + target.hash
}
