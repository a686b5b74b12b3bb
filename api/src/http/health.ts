import type { FastifyInstance } from 'fastify'
import { sql } from 'kysely'
import type { Database } from '../database/database.ts'

export function serveHealth(app: FastifyInstance, db: Database): void {
  app.get('/healthz', () => ({ status: 'alive' }))
  app.get('/readyz', async (request, reply) => {
    try {
      await sql`select 1`.execute(db.query)
      return { status: 'ready' }
    } catch (err) {
      request.log.warn({ err }, 'not ready')
      return reply.code(503).send({ message: 'The database does not answer.' })
    }
  })
}
