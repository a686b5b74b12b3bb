import type { PGlite, Transaction } from '@electric-sql/pglite'
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
} from 'kysely'
import type { PreparedStatements } from './pglite-statements.ts'

/**
 * PGlite has one session. Its own `transaction()` keeps other queries out of an open transaction,
 * which a plain BEGIN would not, so that callback is held open until Kysely ends it.
 */
class PgliteConnection implements DatabaseConnection {
  readonly #lite: PGlite
  readonly #statements: PreparedStatements
  #open: { transaction: Transaction; release(): void; ended: Promise<void> } | null = null

  constructor(lite: PGlite, statements: PreparedStatements) {
    this.#lite = lite
    this.#statements = statements
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const result = await (this.#open
      ? this.#statements.inTransaction<Row>(sql, parameters)
      : this.#statements.alone<Row>(sql, parameters))
    return { rows: result.rows, numAffectedRows: BigInt(result.affectedRows ?? 0) }
  }

  streamQuery(): never {
    throw new Error('The embedded database does not stream results.')
  }

  begin(): Promise<void> {
    return new Promise((begun, failed) => {
      const ended: Promise<void> = this.#lite.transaction(
        (transaction) =>
          new Promise<void>((release) => {
            this.#open = { transaction, release, ended }
            begun()
          }),
      )
      ended.catch(failed)
    })
  }

  async end(outcome: 'commit' | 'rollback'): Promise<void> {
    const open = this.#open
    if (!open) return
    this.#open = null
    try {
      if (outcome === 'rollback') await open.transaction.rollback()
    } finally {
      open.release()
    }
    await open.ended
  }
}

export function pgliteDialect(lite: PGlite, statements: PreparedStatements): Dialect {
  const nothing = (): Promise<void> => Promise.resolve()
  const driver: Driver = {
    init: nothing,
    acquireConnection: () => Promise.resolve(new PgliteConnection(lite, statements)),
    beginTransaction: (connection: PgliteConnection) => connection.begin(),
    commitTransaction: (connection: PgliteConnection) => connection.end('commit'),
    rollbackTransaction: (connection: PgliteConnection) => connection.end('rollback'),
    releaseConnection: nothing,
    destroy: nothing,
  }
  return {
    createDriver: () => driver,
    createAdapter: () => new PostgresAdapter(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new PostgresQueryCompiler(),
  }
}
