/** What Berth's own layers cost: its server list against a bare route with the same SQL. */

import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { listServers } from '@berth/contracts'
import { PostgresDialect, type PostgresPool } from 'kysely'
import pg from 'pg'
import { Pool } from 'undici'
import * as v from 'valibot'
import { BIGINT_OID, Database } from '../../database/database.ts'
import { clientServersPage } from '../../features/servers/lists.ts'
import { findSession } from '../../features/sessions/store.ts'
import { hashOf } from '../../features/sessions/tokens.ts'
import type { Installation } from '../installation.ts'
import { percentile, type Result, type Scenario } from '../scenario.ts'
import { customerAt } from '../seed/population.ts'
import type { BareOrder, Statement } from './bare-server.ts'

const CONNECTIONS = 16
const ROUNDS = 5
const ROUND_MS = 3000
const UNTIL_CONNECTIONS_CLOSE_MS = 11_000
const LEAST_SHARE = 0.7

/** The reseller's list has a full page, and another customer's has one server. */
const CUSTOMERS = { 'a page of 50 servers': customerAt(0), 'a list of one server': customerAt(20) }

export const throughput: Scenario = {
  name: 'throughput',
  title: 'The server list at the larger size: requests a second, bare and through Berth',
  async run(bench) {
    const large = await bench.installation('large')
    const results = []
    for (const [what, customer] of Object.entries(CUSTOMERS)) {
      results.push({ what, ...(await compare(large, (await large.signIn(customer)).cookie)) })
    }
    return results
  },
}

async function compare(installation: Installation, cookie: string): Promise<Omit<Result, 'what'>> {
  const order = await recordStatements(installation, cookie)
  const child = fork(join(import.meta.dirname, 'bare-server.ts'), { execArgv: ['--import', 'tsx'] })
  try {
    child.send(order)
    // A connection keeps the plans that suited its earlier requests, and the bare route's are new.
    const closing = sleep(UNTIL_CONNECTIONS_CLOSE_MS)
    child.once('exit', () => child.emit('error', new Error('The bare server ended.')))
    const [bareUrl] = (await once(child, 'message')) as [string]
    await closing
    const rounds = []
    // The first round only warms both up.
    for (let round = 0; round <= ROUNDS; round++) {
      rounds.push({
        bare: await rateOf(bareUrl, cookie),
        own: await rateOf(installation.url, cookie),
      })
    }
    const bare = percentile(
      0.5,
      rounds.slice(1).map((each) => each.bare),
    )
    const own = percentile(
      0.5,
      rounds.slice(1).map((each) => each.own),
    )
    return {
      figures: `${bare.toFixed(0)} → ${own.toFixed(0)}, with ${order.list.length + 1} statements`,
      outcome: `${(own / bare).toFixed(2)} ×`,
      target: { text: `at least ${LEAST_SHARE} ×`, isMet: own / bare >= LEAST_SHARE },
    }
  } finally {
    child.removeAllListeners('exit').kill()
  }
}

/** By running the route's own code, so that the two cannot drift apart. */
async function recordStatements(
  { db, databaseUrl }: Installation,
  cookie: string,
): Promise<BareOrder> {
  const statements: Statement[] = []
  const types = new pg.TypeOverrides()
  types.setTypeParser(BIGINT_OID, Number)
  const real = new pg.Pool({ connectionString: databaseUrl, types })
  function query(text: string, values: unknown[]): Promise<pg.QueryResult> {
    statements.push({ name: `bare_${statements.length}`, text, values })
    return real.query(text, values)
  }
  const connect = (): Promise<unknown> => Promise.resolve({ query, release: () => undefined })
  const pool = { connect, end: () => real.end() } as PostgresPool
  const dialect = new PostgresDialect({ pool })
  const recording = new Database({ ...db.backend, dialect, close: () => Promise.resolve() })

  const token = /berth_session_\w+=([^;]+)/.exec(cookie)?.[1] ?? ''
  await recording.closeAfter(async () => {
    const session = await findSession(recording, { token })
    if (!session) throw new Error('The customer is not signed in.')
    const actor = { id: session.userId, user: session.user, sessionId: session.id, ip: '' }
    const call = {
      actor,
      query: v.parse(listServers.query, {}),
      request: { url: listServers.path },
    }
    await clientServersPage(recording, call)
  })
  const [session, ...list] = statements
  if (!session) throw new Error('No statement was recorded.')
  return { databaseUrl, session, tokenHash: hashOf(token), list }
}

async function rateOf(origin: string, cookie: string): Promise<number> {
  const pool = new Pool(origin, { connections: CONNECTIONS })
  const startedAt = performance.now()
  let answered = 0
  async function keepAsking(): Promise<void> {
    while (performance.now() - startedAt < ROUND_MS) {
      const reply = await pool.request({
        method: 'GET',
        path: listServers.path,
        headers: { cookie },
      })
      await reply.body.arrayBuffer()
      if (reply.statusCode !== 200) throw new Error(`${origin} gave ${reply.statusCode}.`)
      answered++
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking))
  const seconds = (performance.now() - startedAt) / 1000
  await pool.close()
  return answered / seconds
}
