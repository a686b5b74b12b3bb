import { randomUUID } from 'node:crypto'
import type { Compilable, CompiledQuery } from 'kysely'
import type { Database } from './database.ts'

export type Compiled<Value, Row> = (db: Database, value: Value) => Promise<Row[]>

/**
 * For a query of one value that most requests make. It is built once, since building it costs
 * about as much as running it. `build` must pass the value on as it is, and never look at it.
 */
export function compiledOnce<Value, Row>(
  build: (db: Database, value: Value) => Compilable<Row>,
): Compiled<Value, Row> {
  const slot = `slot ${randomUUID()}`
  let compiled: CompiledQuery<Row> | undefined
  return async (db, value) => {
    compiled ??= build(db, slot as Value).compile()
    const parameters = compiled.parameters.map((each) => (each === slot ? value : each))
    return (await db.query.executeQuery<Row>({ ...compiled, parameters })).rows
  }
}
