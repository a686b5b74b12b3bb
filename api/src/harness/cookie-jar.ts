import { XSRF_COOKIE } from '@berth/contracts'

/** What a browser remembers of one panel. */
export class CookieJar extends Map<string, string> {
  /** For the next request. It repeats the XSRF cookie, as the panel's pages do. */
  get headers(): Record<'cookie' | 'x-xsrf-token', string> {
    return {
      cookie: [...this].map(([name, value]) => `${name}=${value}`).join('; '),
      'x-xsrf-token': this.get(XSRF_COOKIE) ?? '',
    }
  }

  takeFrom(response: Response): void {
    for (const cookie of response.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(cookie) ?? []
      if (value === '') this.delete(name)
      else this.set(name, value)
    }
  }
}
