/** Each plan takes some of a connection's memory for as long as that lasts. */
const MOST_PER_CONNECTION = 200
const MOST_TEXTS = 2000

const READS_OR_WRITES = /^\s*(select|insert|update|delete|with)\b/i
export const CHANGES_SCHEMA = /^\s*(alter|create|drop)\b/i

/**
 * Names the statements that come again, so that PostgreSQL keeps their plans. Parsing and planning
 * are most of what a short one costs it.
 */
export class StatementNames {
  /** By text. */
  readonly #names = new Map<string, string>()
  readonly #prepared = new WeakMap<object, Set<string>>()
  #count = 0

  /** Undefined for a statement that is to be planned afresh. */
  for(connection: object, text: string): string | undefined {
    // After a change of the schema, `select *` may mean other columns.
    if (CHANGES_SCHEMA.test(text) || this.#names.size === MOST_TEXTS) this.#names.clear()
    const name = this.#names.get(text)
    if (name === undefined) {
      if (READS_OR_WRITES.test(text)) this.#names.set(text, `berth_${++this.#count}`)
      return undefined
    }
    const prepared = this.#prepared.get(connection) ?? new Set<string>()
    if (prepared.size < MOST_PER_CONNECTION) this.#prepared.set(connection, prepared.add(name))
    return prepared.has(name) ? name : undefined
  }
}
