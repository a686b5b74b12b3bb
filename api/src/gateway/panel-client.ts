import { type Endpoint, type ReplyOf, type RequestOf, urlFor } from '@berth/contracts'
import { Agent, request } from 'undici'
import * as v from 'valibot'
import { messageOf } from '../errors.ts'
import type { GatewayConfig } from './config.ts'

const LARGEST_REPLY_BYTES = 64 * 1024

const ErrorBody = v.object({ message: v.string(), code: v.optional(v.string()) })

export class PanelError extends Error {
  override readonly name = 'PanelError'
  /** Null when nothing answered. */
  readonly status: number | null
  readonly code: string | undefined

  constructor(message: string, status: number | null, code?: string) {
    super(message)
    this.status = status
    this.code = code
  }

  /** Whether asking again may help, as while the panel restarts. */
  get mayPass(): boolean {
    return this.status === null || this.status >= 500
  }
}

/** Calls the panel as one coterm. It follows no redirect, which would take the token elsewhere. */
export class PanelClient {
  readonly #origin: string
  readonly #authorization: string
  readonly #agent = new Agent({ maxResponseSize: LARGEST_REPLY_BYTES })

  constructor({ panelUrl, tokenId, token }: GatewayConfig) {
    this.#origin = panelUrl.origin
    this.#authorization = `Bearer ${tokenId}|${token}`
  }

  /** Fails only with a `PanelError`. */
  async call<E extends Endpoint>(
    endpoint: E,
    parts: RequestOf<E>,
    deadlineMs: number,
    stopping?: AbortSignal,
  ): Promise<ReplyOf<E>> {
    const { status, body } = await this.#exchange(endpoint, parts, deadlineMs, stopping)
    const reply = v.safeParse(endpoint.response ?? v.undefined(), body)
    if (status < 300 && reply.success) return reply.output as ReplyOf<E>
    const { message, code } = v.is(ErrorBody, body)
      ? body
      : { message: 'That is not how Berth answers.', code: undefined }
    throw new PanelError(`${this.#origin} answered ${status}. ${message}`, status, code)
  }

  close(): Promise<void> {
    return this.#agent.destroy()
  }

  async #exchange(
    { method, path }: Endpoint,
    parts: unknown,
    deadlineMs: number,
    stopping?: AbortSignal,
  ): Promise<{ status: number; body: unknown }> {
    const { params, body } = parts as { params?: Record<string, string>; body?: unknown }
    const givingUp = new AbortController()
    const giveUp = (): void => givingUp.abort(new Error('no answer in time'))
    const timer = setTimeout(giveUp, deadlineMs)
    stopping?.addEventListener('abort', giveUp)
    try {
      const response = await request(this.#origin + urlFor(path, params), {
        method,
        dispatcher: this.#agent,
        headers: { authorization: this.#authorization, 'content-type': 'application/json' },
        body: JSON.stringify(body ?? {}),
        signal: givingUp.signal,
      })
      const json = v.safeParse(v.pipe(v.string(), v.parseJson()), await response.body.text())
      return { status: response.statusCode, body: json.success ? json.output : undefined }
    } catch (error) {
      throw new PanelError(`Cannot reach ${this.#origin}: ${messageOf(error)}.`, null)
    } finally {
      clearTimeout(timer)
      stopping?.removeEventListener('abort', giveUp)
    }
  }
}
