import { type messages, type PGlite, parse, protocol, type Results } from '@electric-sql/pglite'
import { CHANGES_SCHEMA } from './statement-names.ts'

const { serialize } = protocol

const MOST_KEPT = 1000
/** A long list has another text for each length, and the memory of its plan is never given back. */
const MOST_PARAMETERS_KEPT = 100
/** A plan that was made for a small table must not outlast its growth for long. */
const USES_OF_A_PLAN = 200

interface Statement {
  name: string
  parameterTypes: number[]
  columns: messages.BackendMessage[]
  uses: number
}

/**
 * Runs queries as prepared statements. PGlite's own `query` parses, describes and plans each time,
 * which is three quarters of what a short query costs.
 */
export class PreparedStatements {
  readonly #lite: PGlite
  /** By their text, oldest first. */
  readonly #kept = new Map<string, Statement>()
  #count = 0
  /** From a change of the schema until its transaction, which may yet undo it, has ended. */
  #isSchemaInFlux = false

  constructor(lite: PGlite) {
    this.#lite = lite
  }

  /** Waits for any open transaction to end. PGlite is pinned, so its lock may be borrowed. */
  alone<Row>(text: string, parameters: readonly unknown[] = []): Promise<Results<Row>> {
    return this.#lite._runExclusiveTransaction(() => this.inTransaction(text, parameters))
  }

  /** Only for the owner of the open transaction. */
  inTransaction<Row>(text: string, parameters: readonly unknown[]): Promise<Results<Row>> {
    return this.#lite.runExclusive(() => this.#run(text, parameters)) as Promise<Results<Row>>
  }

  async #run(text: string, parameters: readonly unknown[]): Promise<Results | undefined> {
    // `select *` may now mean other columns.
    if (this.#isSchemaInFlux) await this.#forget(...this.#kept.keys())
    this.#isSchemaInFlux =
      CHANGES_SCHEMA.test(text) || (this.#isSchemaInFlux && this.#lite.isInTransaction())

    const statement = this.#kept.get(text) ?? (await this.#prepare(text))
    const values = parameters.map((value, index) =>
      this.#encode(value, statement.parameterTypes[index]),
    )
    const replies = await this.#send(
      serialize.bind({ statement: statement.name, values }),
      serialize.execute({}),
    )
    if (++statement.uses === USES_OF_A_PLAN || values.length > MOST_PARAMETERS_KEPT) {
      await this.#forget(text)
    }
    return parse.parseResults([...statement.columns, ...replies], this.#lite.parsers)[0]
  }

  async #prepare(text: string): Promise<Statement> {
    const [oldest] = this.#kept.keys()
    if (oldest !== undefined && this.#kept.size === MOST_KEPT) await this.#forget(oldest)

    const name = `berth_${++this.#count}`
    const replies = await this.#send(
      serialize.parse({ name, text }),
      serialize.describe({ type: 'S', name }),
    )
    const statement = {
      name,
      parameterTypes: parse.parseDescribeStatementResults(replies),
      columns: replies.filter((reply) => reply.name === 'rowDescription'),
      uses: 0,
    }
    this.#kept.set(text, statement)
    return statement
  }

  async #forget(...texts: string[]): Promise<void> {
    for (const text of texts) {
      await this.#send(serialize.close({ type: 'S', name: this.#kept.get(text)?.name }))
      this.#kept.delete(text)
    }
  }

  #encode(value: unknown, type = 0): string | null {
    if (value === null || value === undefined) return null
    return (this.#lite.serializers[type] ?? String)(value)
  }

  #send(...messages: Uint8Array[]): Promise<messages.BackendMessage[]> {
    const batch = Buffer.concat([...messages, serialize.sync()])
    return this.#lite.execProtocolStream(batch, { syncToFs: false })
  }
}
