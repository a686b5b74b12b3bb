/** Reads Convoy's /api/application. It sends nothing but GET, and only to the address given. */

import { setTimeout as pause } from 'node:timers/promises'
import { hide } from '@berth/deploy/secrets'
import { Agent, request } from 'undici'
import * as v from 'valibot'
import { messageOf } from '../../errors.ts'
import { StartupError } from '../../startup-error.ts'

const DEADLINE_MS = 60_000
const LARGEST_REPLY_BYTES = 64_000_000
const RETRY_PAUSES_MS = [200, 1000, 5000, 15_000]
const MOST_RATE_LIMITS = 10
const USUAL_WAIT_MS = 60_000
const LONGEST_WAIT_MS = 600_000

interface Reply {
  status: number
  headers: Record<string, string | string[] | undefined>
  text: string
}

export class ConvoyClient {
  /** Without a closing slash. */
  readonly origin: string
  readonly #token: string
  readonly #say: (line: string) => void
  readonly #agent = new Agent({ maxResponseSize: LARGEST_REPLY_BYTES })
  #hasAnswered = false

  constructor(origin: string, token: string, say: (line: string) => void) {
    this.origin = origin
    this.#token = token
    this.#say = say
  }

  async get<Data>(path: string, schema: v.GenericSchema<unknown, Data>): Promise<Data> {
    const url = `${this.origin}/api/application/${path}`
    const reply = await this.#persist(url)
    if (reply.status !== 200) throw new StartupError(refusalOf(url, reply))
    const body = jsonIn(reply.text)
    if (body === undefined) {
      throw new StartupError(
        `${url} answered with a page, not with JSON. Check the address, and that no login or bot check stands in front of the API.`,
      )
    }
    const parsed = v.safeParse(schema, body)
    if (!parsed.success) {
      const [issue] = parsed.issues
      throw new StartupError(
        `${url} does not answer as Convoy 4 does. ${v.getDotPath(issue) ?? 'The reply'}: ${issue.message}`,
      )
    }
    this.#hasAnswered = true
    return parsed.output
  }

  close(): Promise<void> {
    return this.#agent.destroy()
  }

  async #persist(url: string): Promise<Reply> {
    // An address that has never answered is more likely wrong than flaky.
    const pauses = RETRY_PAUSES_MS.slice(0, this.#hasAnswered ? undefined : 1)
    for (let limits = 0; ; ) {
      const reply = await this.#send(url).catch(messageOf)
      if (typeof reply !== 'string' && reply.status === 429) {
        const waitMs = retryAfter(reply)
        if (waitMs > LONGEST_WAIT_MS || ++limits > MOST_RATE_LIMITS) return reply
        this.#say(`Convoy limits the rate of requests. Waiting ${Math.ceil(waitMs / 1000)} s.`)
        await pause(waitMs)
        continue
      }
      if (typeof reply !== 'string' && (reply.status < 500 || pauses.length === 0)) return reply
      if (typeof reply === 'string' && pauses.length === 0) {
        const hint = /certificate/i.test(reply)
          ? "Name its authority's PEM file in NODE_EXTRA_CA_CERTS."
          : 'Check the address, and that the panel is up.'
        throw new StartupError(`Cannot read ${url}: ${reply}. ${hint}`)
      }
      await pause(pauses.shift())
    }
  }

  async #send(url: string): Promise<Reply> {
    const { statusCode, headers, body } = await request(url, {
      dispatcher: this.#agent,
      signal: AbortSignal.timeout(DEADLINE_MS),
      headers: {
        accept: 'application/json',
        authorization: `Bearer ${this.#token}`,
        'user-agent': 'berth-import',
      },
    })
    const text = await body.text()
    // A refusal is quoted, and may repeat the token.
    const secret = this.#token.replace(/^\d+\|/, '')
    return { status: statusCode, headers, text: statusCode === 200 ? text : hide(text, [secret]) }
  }
}

/** In seconds, or as a date. */
function retryAfter({ headers }: Reply): number {
  const value = String(headers['retry-after'])
  const waitMs = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isNaN(waitMs) ? USUAL_WAIT_MS : Math.max(0, waitMs)
}

function refusalOf(url: string, { status, headers, text }: Reply): string {
  if (status >= 300 && status < 400) {
    return `${url} redirects to ${String(headers.location ?? 'nowhere')}, where the token is not sent. Give the panel's own address; if that is a sign-in page, check the token.`
  }
  const said = v.safeParse(v.object({ message: v.string() }), jsonIn(text))
  const words = said.success ? `: ${said.output.message.slice(0, 200)}` : ', and not in JSON'
  const advice: Record<number, string> = {
    401: "Convoy does not know this token. Make one under Tokens in Convoy's admin area.",
    403: "The token must be a root admin's, and no firewall may stand in front of the API.",
    404: 'Check that this is the address of a Convoy 4 panel.',
    429: 'Raise its rate limit, or try again later.',
  }
  return `${url} answered ${status}${words}\n${advice[status] ?? "See Convoy's log, and try again."}`
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
