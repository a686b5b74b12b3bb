import type { Dialect, Driver } from 'kysely'

/** The same dialect, with its driver's connections, of which it holds only so many at once. */
export function rationed(dialect: Dialect, connections: number): Dialect {
  return {
    createAdapter: () => dialect.createAdapter(),
    createIntrospector: (db) => dialect.createIntrospector(db),
    createQueryCompiler: () => dialect.createQueryCompiler(),
    createDriver: () => rationedDriver(dialect.createDriver(), connections),
  }
}

function rationedDriver(driver: Driver, connections: number): Driver {
  const waiting: (() => void)[] = []
  let free = connections

  function handOn(): void {
    const next = waiting.shift()
    if (next) next()
    else free++
  }

  return {
    init: () => driver.init(),
    destroy: () => driver.destroy(),
    beginTransaction: (connection, settings) => driver.beginTransaction(connection, settings),
    commitTransaction: (connection) => driver.commitTransaction(connection),
    rollbackTransaction: (connection) => driver.rollbackTransaction(connection),
    async acquireConnection() {
      if (free > 0) free--
      else await new Promise<void>((resolve) => waiting.push(resolve))
      return driver.acquireConnection().catch((error: unknown) => {
        handOn()
        throw error
      })
    },
    releaseConnection: (connection) => driver.releaseConnection(connection).finally(handOn),
  }
}
