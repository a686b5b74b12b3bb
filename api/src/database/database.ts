import { AsyncLocalStorage } from 'node:async_hooks'
import { type Dialect, Kysely, type RawBuilder, sql } from 'kysely'
import type { ConstructorOptions } from 'pg-boss'
import { rationed } from './rationed.ts'
import type { Tables } from './tables/index.ts'

export interface Listener {
  onMessage(payload: string): void
  /** The connection broke, so messages may have been missed. */
  onGap(): void
}

/** It throws to refuse. `read` gives a query's one value. */
export type ConnectionCheck = (read: (query: string) => Promise<string>) => Promise<void>

/** What differs between PostgreSQL and the embedded database. */
export interface Backend {
  dialect: Dialect
  /** Whether this process is the only one that can be using the database. */
  exclusive: boolean
  queueOptions: ConstructorOptions
  listen(channel: string, listener: Listener): Promise<void>
  /** How its connections are used, where it has a pool of them. */
  pool?(): { busy: number; idle: number; waiting: number }
  /** From now on, a new connection is used only if `check` passes on it. */
  vetConnections(check: ConnectionCheck): void
  /** Upkeep that a PostgreSQL server does by itself. */
  maintain(): Promise<void>
  close(): Promise<void>
}

/** Type id of `bigint`, which both backends read as a number: no stored value passes 2^53. */
export const BIGINT_OID = 20

interface Notification {
  channel: string
  payload: string
}

export class Database {
  readonly backend: Backend
  readonly #root: Kysely<Tables>
  readonly #handle = new AsyncLocalStorage<Kysely<Tables>>()
  /** By transaction. */
  readonly #unsent = new WeakMap<Kysely<Tables>, Notification[]>()

  constructor(backend: Backend) {
    this.backend = backend
    this.#root = new Kysely<Tables>({ dialect: backend.dialect })
  }

  /**
   * The current transaction, if there is one. It is the only handle on offer because the embedded
   * database has one connection: a query beside a transaction, from inside it, would wait for ever.
   */
  get query(): Kysely<Tables> {
    return this.#handle.getStore() ?? this.#root
  }

  /** Joins the current transaction, or opens one. Never wait on a node inside it. */
  transaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.query.isTransaction) return work()
    return this.query.transaction().execute(async (handle) => {
      const unsent: Notification[] = []
      this.#unsent.set(handle, unsent)
      const result = await this.#handle.run(handle, work)
      await send(handle, unsent)
      return result
    })
  }

  /** Tells the channel's listeners, when and only if the current transaction commits. */
  async notify(channel: string, payloads: string[]): Promise<void> {
    const notifications = payloads.map((payload) => ({ channel, payload }))
    const unsent = this.#unsent.get(this.query)
    // Nobody hears them sooner, so one statement at the end sends them all.
    if (unsent) for (const each of notifications) unsent.push(each)
    else await send(this.query, notifications)
  }

  /** Gives a way to run work that, all together, holds only so many connections. Not for use in a transaction. */
  ration(connections: number): <T>(work: () => Promise<T>) => Promise<T> {
    const handle = new Kysely<Tables>({ dialect: rationed(this.backend.dialect, connections) })
    return (work) => this.#handle.run(handle, work)
  }

  /** If `work` throws, its writes are undone and its locks released, and the transaction can go on. */
  attempt<T>(work: () => Promise<T>): Promise<T> {
    return this.transaction(async () => {
      const unsent = this.#unsent.get(this.query) ?? []
      const kept = unsent.length
      await sql`savepoint attempt`.execute(this.query)
      try {
        return await work()
      } catch (error) {
        unsent.length = kept
        await sql`rollback to savepoint attempt`.execute(this.query)
        throw error
      } finally {
        await sql`release savepoint attempt`.execute(this.query)
      }
    })
  }

  /** Holds a named lock until the current transaction ends, for a rule that spans rows. */
  async lock(name: string): Promise<void> {
    await sql`select pg_advisory_xact_lock(hashtext(${`berth:${name}`}))`.execute(this.query)
  }

  async close(): Promise<void> {
    await this.#root.destroy()
    await this.backend.close()
  }

  /** For a command's whole use of the database. If both fail, the work's error is the one to tell. */
  async closeAfter<T>(work: (db: Database) => Promise<T>): Promise<T> {
    const result = await work(this).catch(async (error: unknown) => {
      await this.close().catch(() => undefined)
      throw error
    })
    await this.close()
    return result
  }
}

async function send(handle: Kysely<Tables>, notifications: Notification[]): Promise<void> {
  if (notifications.length === 0) return
  const channels = notifications.map(({ channel }) => channel)
  const payloads = notifications.map(({ payload }) => payload)
  await sql`
    select pg_notify(channel, payload)
    from unnest(${channels}::text[], ${payloads}::text[]) as sent (channel, payload)
  `.execute(handle)
}

/** By the database's clock, which all processes share. Negative for the past. */
export function fromNow(milliseconds: number): RawBuilder<Date> {
  return sql<Date>`now() + ${milliseconds}::float8 * interval '1 millisecond'`
}

export const NOW = sql<Date>`now()`

/** The two backends encode objects and arrays differently, so JSON always travels as text. */
export function json<T>(value: T): RawBuilder<T> {
  return sql<T>`${JSON.stringify(value)}::text::jsonb`
}
