import { AsyncLocalStorage } from 'node:async_hooks'
import { randomUUID } from 'node:crypto'
import type { FastifyInstance } from 'fastify'
import pg from 'pg'

const HEADER = 'x-count-statements'
/** Sent once a minute, whatever the request. */
const NOTES_A_VISIT = /^update "(sessions" set "last_active_at|api_tokens" set "last_used_at)"/

/** Notes what is sent to PostgreSQL for one request, beneath Kysely so that nothing can bypass it. */
export class StatementCounter {
  readonly #current = new AsyncLocalStorage<string[]>()
  readonly #byRequest = new Map<string, string[]>()
  readonly #query = pg.Client.prototype.query

  constructor() {
    const [current, query] = [this.#current, this.#query]
    pg.Client.prototype.query = function (statement, ...rest) {
      current.getStore()?.push(statement.text ?? statement)
      return query.call(this, statement, ...rest)
    }
  }

  attach(app: FastifyInstance) {
    app.addHook('onRequest', ({ headers }, _reply, done) => {
      const statements = this.#byRequest.get(String(headers[HEADER]))
      return statements ? this.#current.run(statements, done) : done()
    })
  }

  /** `send` must add the headers to its request. */
  async during<T>(send: (headers: Record<string, string>) => Promise<T>) {
    const [id, sent] = [randomUUID(), []]
    this.#byRequest.set(id, sent)
    const reply = await send({ [HEADER]: id })
    return { reply, statements: sent.filter((text) => !NOTES_A_VISIT.test(text)) }
  }

  close() {
    pg.Client.prototype.query = this.#query
  }
}

/** For a failure's message: each statement that was sent more than once, and how often. */
export function repeatsIn(statements: string[]) {
  return [...new Set(statements)]
    .map((text) => ({ text, times: statements.filter((each) => each === text).length }))
    .filter(({ times }) => times > 1)
    .map(({ text, times }) => `${times} × ${text.replace(/\s+/g, ' ').slice(0, 200)}\n`)
    .join('')
}
