import { PostgresDialect } from 'kysely'
import pg from 'pg'
import { messageOf } from '../errors.ts'
import type { Logger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import { type Backend, BIGINT_OID, type ConnectionCheck, type Listener } from './database.ts'
import { namingOutages } from './outage.ts'
import { StatementNames } from './statement-names.ts'

const OLDEST_VERSION = 15
const RECONNECT_MS = 1000

/**
 * The default cost of a page is a spinning disk's, at which the planner reads a table of thousands
 * to find fifty rows. And compiling a plan takes longer than any of Berth's queries gains by it.
 */
export const PLANNER_SETTINGS = 'set random_page_cost = 1.1; set jit = off'

/** How a process appears to the server. */
export interface Session {
  /** Its `application_name`, which always begins with "berth". */
  name: string
  /** The server ends a transaction that idles for so long, which frees a frozen process's locks. */
  idleTransactionMs?: number
}

export async function openPostgres(
  url: string,
  log: Logger,
  { name, idleTransactionMs }: Session = { name: 'berth' },
): Promise<Backend> {
  const types = new pg.TypeOverrides()
  types.setTypeParser(BIGINT_OID, Number)
  const connection = {
    connectionString: url,
    application_name: name,
    connectionTimeoutMillis: 10_000,
    // A connection that only listens would otherwise take hours to notice a server that vanished.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  }
  let vet: ConnectionCheck | undefined
  const pool = new pg.Pool({
    ...connection,
    types,
    // Not as a start-up parameter, which a connection pooler would refuse.
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, whatever its types say.
    async onConnect(client): Promise<void> {
      await vet?.(async (text) => {
        const { rows } = await client.query<[string]>({ text, rowMode: 'array' })
        return rows[0]?.[0] ?? ''
      })
      await client.query(PLANNER_SETTINGS)
      if (idleTransactionMs === undefined) return
      await client.query(`set idle_in_transaction_session_timeout = ${idleTransactionMs}`)
    },
  })
  // Without a handler, a connection that drops would end the process.
  pool.on('error', (err) => log.warn({ err }, 'lost an idle database connection'))
  pool.on('connect', (client) => client.on('error', () => undefined))
  await requireSupportedServer(pool)

  const subscriptions: Subscription[] = []
  return {
    dialect: new PostgresDialect({ pool: namingOutages(pool, new StatementNames()) }),
    exclusive: false,
    queueOptions: { ...connection, max: 4 },
    async listen(channel, listener): Promise<void> {
      const subscription = new Subscription(connection, channel, listener)
      subscriptions.push(subscription)
      await subscription.connect()
    },
    pool: () => ({
      busy: pool.totalCount - pool.idleCount,
      idle: pool.idleCount,
      waiting: pool.waitingCount,
    }),
    vetConnections(check): void {
      vet = check
    },
    maintain: () => Promise.resolve(),
    async close(): Promise<void> {
      await Promise.all(subscriptions.map((subscription) => subscription.close()))
      if (!pool.ending) await pool.end()
    },
  }
}

async function requireSupportedServer(pool: pg.Pool): Promise<void> {
  try {
    const { rows } = await pool.query<{ major: number; encoding: string }>(
      `select current_setting('server_version_num')::int / 10000 as major,
        current_setting('server_encoding') as encoding`,
    )
    const { major = 0, encoding } = rows[0] ?? {}
    if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, and Berth needs UTF8`)
    if (major < OLDEST_VERSION) {
      throw new Error(`it is version ${major}, and Berth needs ${OLDEST_VERSION} or newer`)
    }
  } catch (error) {
    await pool.end()
    throw new StartupError(
      `Cannot use the PostgreSQL server in BERTH_DATABASE_URL: ${messageOf(error)}.`,
    )
  }
}

/** LISTEN on a connection of its own, which comes back after the server restarts. */
class Subscription {
  readonly #connection: pg.ClientConfig
  readonly #channel: string
  readonly #listener: Listener
  #client: pg.Client | undefined
  #retry: NodeJS.Timeout | undefined
  #closed = false

  constructor(connection: pg.ClientConfig, channel: string, listener: Listener) {
    this.#connection = connection
    this.#channel = channel
    this.#listener = listener
  }

  async connect(): Promise<void> {
    const client = new pg.Client(this.#connection)
    this.#client = client
    client.on('notification', ({ payload }) => this.#listener.onMessage(payload ?? ''))
    client.on('error', () => this.#reconnectSoon())
    await client.connect()
    await client.query(`listen ${pg.escapeIdentifier(this.#channel)}`)
  }

  async close(): Promise<void> {
    this.#closed = true
    clearTimeout(this.#retry)
    await this.#client?.end()
  }

  #reconnectSoon(): void {
    if (this.#closed) return
    clearTimeout(this.#retry)
    this.#retry = setTimeout(() => {
      void this.#client?.end()
      this.connect().then(
        () => this.#listener.onGap(),
        () => this.#reconnectSoon(),
      )
    }, RECONNECT_MS)
  }
}
