import { expect } from 'vitest'
import { CookieJar } from '../harness/cookie-jar.ts'

/** A browser as the API sees it: it keeps cookies and repeats the XSRF one. Paths are spelled out, as a script's are. */
export class Client {
  readonly cookies = new CookieJar()
  readonly origin: string
  readonly #headers: Record<string, string>

  constructor(origin: string, headers: Record<string, string> = {}) {
    this.origin = origin
    this.#headers = headers
  }

  async fetch(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ) {
    const response = await fetch(this.origin + path, {
      ...init,
      headers: {
        ...this.cookies.headers,
        ...this.#headers,
        ...init.headers,
      },
    })
    this.cookies.takeFrom(response)
    return response
  }

  async send(method: string, path: string, body?: unknown) {
    const json = { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
    const response = await this.fetch(path, { method, ...(body !== undefined && json) })
    const text = await response.text()
    return { status: response.status, headers: response.headers, body: text && JSON.parse(text) }
  }

  /** Expects success, and gives the reply's `data`. */
  async ok(method: string, path: string, body?: unknown) {
    const reply = await this.send(method, path, body)
    expect([200, 204], `${method} ${path}: ${JSON.stringify(reply.body)}`).toContain(reply.status)
    return reply.body.data
  }

  get(path: string) {
    return this.ok('GET', path)
  }

  /** Expects 422, and gives the message for each field. */
  async invalid(method: string, path: string, body?: unknown) {
    const reply = await this.send(method, path, body)
    expect(reply.status, JSON.stringify(reply.body)).toBe(422)
    const errors: Record<string, string[]> = reply.body.errors
    return Object.fromEntries(Object.entries(errors).map(([field, [first]]) => [field, first]))
  }

  /** Expects 409, and gives its message. */
  async conflict(method: string, path: string, body?: unknown) {
    const reply = await this.send(method, path, body)
    expect(reply.status, JSON.stringify(reply.body)).toBe(409)
    return String(reply.body.message)
  }

  async trySignIn(credentials: { email: string; password: string }) {
    if (!this.cookies.has('XSRF-TOKEN')) await this.get('/api/branding')
    return this.send('POST', '/auth/login', credentials)
  }

  /** Collects the event stream's changes until it ends or is closed. */
  async listen() {
    const closing = new AbortController()
    const response = await this.fetch('/api/client/events', { signal: closing.signal })
    expect(response.headers.get('content-type')).toContain('text/event-stream')
    const stream = { changes: [] as unknown[], ended: false, close: () => closing.abort() }
    let text = ''
    const collect = new WritableStream({
      write(chunk) {
        text += Buffer.from(chunk).toString()
        stream.changes = [...text.matchAll(/^data: (.*)\n/gm)].map(([, data]) =>
          JSON.parse(String(data)),
        )
      },
    })
    const end = () => (stream.ended = true)
    void response.body?.pipeTo(collect).then(end, end)
    return stream
  }
}

export async function signIn(origin: string, credentials: { email: string; password: string }) {
  const client = new Client(origin)
  expect((await client.trySignIn(credentials)).status).toBe(200)
  return client
}

/** A new API token of this admin's, and a script that sends it. */
export async function addToken(admin: Client, fields = {}) {
  return withScript(
    admin,
    await admin.ok('POST', '/api/admin/tokens', { name: 'Script', ...fields }),
  )
}

/** The same for a token that a user makes for their own servers. */
export async function addCustomerToken({ client, credentials }, fields = {}) {
  const wish = { name: 'Script', current_password: credentials.password, ...fields }
  return withScript(client, await client.ok('POST', '/api/client/account/tokens', wish))
}

function withScript({ origin }: Client, token) {
  const authorization = `Bearer ${token.plain_text_token}`
  return { ...token, client: new Client(origin, { authorization }) }
}
