/** Browsers without the browser: each holds an event stream and refetches, as the SDK does. */

import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { createInterface } from 'node:readline'
import { type Change, streamEvents } from '@berth/contracts'
import { Pool } from 'undici'
import type { Caller } from '../../harness/caller.ts'
import type { PageQuery } from './pages.ts'

/** For which the SDK gathers changes before it acts on them. */
const BURST_MS = 150
/** As a proxy would keep to the panel. Each stream has one of its own. */
const CONNECTIONS = 64

export class Audience {
  requests = 0
  events = 0
  /** Replies other than 200, and streams that the panel ended. */
  readonly problems = new Set<string>()
  readonly #origin: string
  readonly #pool: Pool
  readonly #streams = new Set<IncomingMessage>()

  constructor(origin: string) {
    this.#origin = origin
    this.#pool = new Pool(origin, { connections: CONNECTIONS })
  }

  get size(): number {
    return this.#streams.size
  }

  /** Gives the function that closes the page. */
  async open({ cookie }: Caller, page: PageQuery[]): Promise<() => void> {
    const asking = get(this.#origin + streamEvents.path, { headers: { cookie }, agent: false })
    const [stream] = (await once(asking, 'response')) as [IncomingMessage]
    if (stream.statusCode !== 200) throw new Error(`A stream was refused: ${stream.statusCode}.`)
    this.#streams.add(stream)

    const queries = page.map((query) => new KeptQuery(query, () => this.#fetch(query, cookie)))
    createInterface(stream)
      .on('error', () => undefined)
      .on('line', (line) => {
        if (!line.startsWith('data: ')) return
        this.events++
        const change = JSON.parse(line.slice('data: '.length)) as Change
        for (const query of queries) query.hear(change)
      })
    stream.once('close', () => {
      if (this.#streams.delete(stream)) this.problems.add('The panel ended a stream.')
      for (const query of queries) query.stop()
    })
    return () => this.#leave(stream)
  }

  async close(): Promise<void> {
    for (const stream of this.#streams) this.#leave(stream)
    await this.#pool.close()
  }

  #leave(stream: IncomingMessage): void {
    this.#streams.delete(stream)
    stream.destroy()
  }

  async #fetch({ url }: PageQuery, cookie: string): Promise<void> {
    if (this.#pool.closed) return
    try {
      const reply = await this.#pool.request({ method: 'GET', path: url, headers: { cookie } })
      await reply.body.dump()
      if (reply.statusCode === 200) this.requests++
      else this.problems.add(`A page's request gave ${reply.statusCode}.`)
    } catch (error) {
      this.problems.add(`A page's request failed: ${String(error)}`)
    }
  }
}

/** Fetched at once, after each change that concerns it, and when it is due. Never twice at once. */
class KeptQuery {
  readonly #query: PageQuery
  readonly #fetch: () => Promise<void>
  #state: 'current' | 'stale' | 'fetching' | 'overtaken' | 'stopped' = 'stale'
  #timer: NodeJS.Timeout | undefined

  constructor(query: PageQuery, fetch: () => Promise<void>) {
    this.#query = query
    this.#fetch = fetch
    this.#refreshIn(0)
  }

  hear({ resource, server }: Change): void {
    const { reads, server: own = server } = this.#query
    if (!reads.includes(resource) || (server ?? own) !== own) return
    if (this.#state === 'fetching') this.#state = 'overtaken'
    if (this.#state !== 'current') return
    this.#state = 'stale'
    this.#refreshIn(BURST_MS)
  }

  stop(): void {
    this.#state = 'stopped'
    clearTimeout(this.#timer)
  }

  #refreshIn(milliseconds: number): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#state = 'fetching'
      void this.#fetch().then(() => this.#afterReply())
    }, milliseconds)
  }

  #afterReply(): void {
    if (this.#state === 'stopped') return
    this.#state = this.#state === 'overtaken' ? 'stale' : 'current'
    const dueInMs = this.#state === 'stale' ? BURST_MS : this.#query.everyMs
    if (dueInMs !== undefined) this.#refreshIn(dueInMs)
  }
}
