import type { PostgresPool, PostgresPoolClient } from 'kysely'
import pg from 'pg'
import { messageOf } from '../errors.ts'
import type { StatementNames } from './statement-names.ts'

/** A broken connection, a server that stops or starts, and a transaction that idled too long. */
const ENDS_THE_SESSION = /^(08(?!P01)|57P0|25P03)/

/** PostgreSQL could not be reached, or the connection broke. A commit may still have happened. */
export class DatabaseUnavailable extends Error {
  override readonly name = 'DatabaseUnavailable'
}

/** The pool, with each of the many ways in which a connection fails as `DatabaseUnavailable`. */
export function namingOutages(pool: pg.Pool, names: StatementNames): PostgresPool {
  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect().catch((error: unknown) => {
      throw new DatabaseUnavailable(messageOf(error))
    })
    let isBroken = false
    const query = (text: string, values: unknown[]): Promise<pg.QueryResult> =>
      client.query({ name: names.for(client, text), text, values }).catch((error: unknown) => {
        if (!isOutage(error)) throw error
        isBroken = true
        throw new DatabaseUnavailable(messageOf(error))
      })
    // Its other signature is for cursors, which Berth does not use.
    return { query, release: () => client.release(isBroken) } as unknown as PostgresPoolClient
  }
  return { connect, end: () => pool.end() }
}

/** Whatever is neither the server's answer nor a value that could not be sent comes from the socket. */
function isOutage(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return ENDS_THE_SESSION.test(error.code ?? '')
  return !(error instanceof TypeError)
}
