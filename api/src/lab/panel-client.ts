import {
  type Endpoint,
  login,
  type ReplyOf,
  type RequestOf,
  urlFor,
  XSRF_COOKIE,
  XSRF_HEADER,
} from '@berth/contracts'

export type Call = <E extends Endpoint>(endpoint: E, request: RequestOf<E>) => Promise<ReplyOf<E>>

type UrlValues = Parameters<typeof urlFor>[1]

/** Calls a panel's API as a browser would. A refusal is thrown. */
export async function signInTo(
  origin: string,
  credentials: { email: string; password: string },
): Promise<Call> {
  const cookies = new Map<string, string>()

  async function send(method: string, path: string, body?: object): Promise<unknown> {
    const response = await fetch(new URL(path, origin), {
      method,
      headers: {
        cookie: [...cookies].map((pair) => pair.join('=')).join('; '),
        [XSRF_HEADER]: decodeURIComponent(cookies.get(XSRF_COOKIE) ?? ''),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    })
    for (const cookie of response.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(cookie) ?? []
      cookies.set(name, value)
    }
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`)
    return text === '' ? undefined : JSON.parse(text)
  }

  const call: Call = async (endpoint, request) => {
    const { params, query, body } = request as {
      params?: UrlValues
      query?: UrlValues
      body?: object
    }
    const reply = await send(endpoint.method, urlFor(endpoint.path, params, query), body)
    return reply as ReplyOf<typeof endpoint>
  }

  // Any reply brings the cookie that a sign-in must repeat.
  await send('GET', '/api/branding')
  await call(login, { body: credentials })
  return call
}
