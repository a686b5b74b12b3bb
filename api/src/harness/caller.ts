import {
  type Endpoint,
  type ErrorReply,
  login,
  type ReplyOf,
  type RequestOf,
  urlFor,
} from '@berth/contracts'
import { messageOf } from '../errors.ts'
import { CookieJar } from './cookie-jar.ts'
import type { Service } from './service.ts'

type UrlValues = Parameters<typeof urlFor>[1]

type Api = Pick<Service, 'url' | 'ready'>

export interface Credentials {
  email: string
  password: string
}

export interface Reply {
  /** Null if the connection broke first. */
  status: number | null
  body: Partial<ErrorReply> & { data?: unknown }
}

/** One user's session, whose requests go to each API process in turn, as through a proxy. */
export class Caller {
  readonly #apis: readonly Api[]
  readonly #cookies = new CookieJar()
  #sent = 0

  private constructor(apis: readonly Api[]) {
    this.#apis = apis
  }

  static async signIn(apis: readonly Api[], credentials: Credentials): Promise<Caller> {
    const caller = new Caller(apis)
    await caller.#exchange('/api/branding', { method: 'GET' })
    await caller.call(login, { body: credentials })
    return caller
  }

  /** For a panel that stays up. */
  static signInAt(url: string, credentials: Credentials): Promise<Caller> {
    return Caller.signIn([{ url, ready: () => Promise.resolve() }], credentials)
  }

  /** The header's value, for a request that is made another way. */
  get cookie(): string {
    return this.#cookies.headers.cookie
  }

  /** For a call that has to succeed. */
  async call<E extends Endpoint>(endpoint: E, request: RequestOf<E>): Promise<ReplyOf<E>> {
    const { status, body } = await this.send(endpoint, request)
    if (status === 200 || status === 204) return body as ReplyOf<E>
    throw new Error(`${endpoint.id} gave ${status}: ${body.message}`)
  }

  /** It has no deadline. A request that was given up could be carried out at any later time. */
  send<E extends Endpoint>(endpoint: E, request: RequestOf<E>, key?: string): Promise<Reply> {
    const { params, query, body } = request as Partial<Record<'params' | 'query', UrlValues>> & {
      body?: object
    }
    return this.#exchange(urlFor(endpoint.path, params, query), {
      method: endpoint.method,
      headers: {
        ...(body && { 'content-type': 'application/json' }),
        ...(key && { 'idempotency-key': key }),
      },
      body: JSON.stringify(body),
    })
  }

  async #exchange(
    path: string,
    request: { method: string; headers?: Record<string, string>; body?: string },
  ): Promise<Reply> {
    const headers = { ...this.#cookies.headers, ...request.headers }
    const origin = await this.#nextOrigin()
    try {
      const response = await fetch(origin + path, { ...request, headers })
      this.#cookies.takeFrom(response)
      const body = JSON.parse((await response.text()) || '{}') as Reply['body']
      return { status: response.status, body }
    } catch (error) {
      return { status: null, body: { message: messageOf(error) } }
    }
  }

  async #nextOrigin(): Promise<string> {
    for (;;) {
      const urls = this.#apis.flatMap(({ url }) => url ?? [])
      const next = urls[this.#sent++ % urls.length]
      if (next) return next
      await Promise.any(this.#apis.map((api) => api.ready()))
    }
  }
}
