/**
 * A program: the least that Fastify can do to serve the server list. It runs the statements that
 * its parent sends, with the `pg` driver alone, and answers with their rows.
 */

import { once } from 'node:events'
import Fastify from 'fastify'
import pg from 'pg'
import { PLANNER_SETTINGS } from '../../database/postgres.ts'
import { hashOf } from '../../features/sessions/tokens.ts'

export interface Statement {
  /** Berth prepares its statements, and so does this. */
  name: string
  text: string
  values: unknown[]
}

export interface BareOrder {
  databaseUrl: string
  /** Its values hold `tokenHash`. */
  session: Statement
  tokenHash: string
  list: Statement[]
}

const [order] = (await once(process, 'message')) as [BareOrder]
const pool = new pg.Pool({
  connectionString: order.databaseUrl,
  // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, whatever its types say.
  onConnect: (client) => client.query(PLANNER_SETTINGS),
})
const app = Fastify()

app.get('/api/client/servers', async (request, reply) => {
  const hash = hashOf(/berth_session_\w+=([^;]+)/.exec(request.headers.cookie ?? '')?.[1] ?? '')
  const values = order.session.values.map((value) => (value === order.tokenHash ? hash : value))
  const { rowCount } = await pool.query({ ...order.session, values })
  if (rowCount !== 1) return reply.code(401).send()

  const results = []
  for (const statement of order.list) results.push((await pool.query(statement)).rows)
  return results
})

process.on('disconnect', () => process.exit())
process.send?.(await app.listen({ host: '127.0.0.1', port: 0 }))
