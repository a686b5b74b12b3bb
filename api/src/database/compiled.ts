import { randomUUID } from 'node:crypto'
import type { Compilable, CompiledQuery } from 'kysely'
import type { Database } from './database.ts'

export type Compiled<Values extends unknown[], Row> = (
  db: Database,
  ...values: Values
) => Promise<Row[]>

/**
 * For a query that most requests or steps make. It is built once, since building it costs about as
 * much as running it. `build` must pass the values on as they are, and never look at them.
 */
export function compiledOnce<Values extends unknown[], Row>(
  build: (db: Database, ...values: Values) => Compilable<Row>,
): Compiled<Values, Row> {
  let template: { query: CompiledQuery<Row>; slots: unknown[] } | undefined
  return async (db, ...values) => {
    if (!template) {
      const slots = values.map(() => `slot ${randomUUID()}`)
      template = { query: build(db, ...(slots as Values)).compile(), slots }
    }
    const { query, slots } = template
    const parameters = query.parameters.map((each) =>
      slots.includes(each) ? values[slots.indexOf(each)] : each,
    )
    return (await db.query.executeQuery<Row>({ ...query, parameters })).rows
  }
}
