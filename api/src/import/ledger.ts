import { sql } from 'kysely'
import { type Database, json } from '../database/database.ts'
import type { ImportedRecordTable, ImportSourceTable } from '../database/tables/import.ts'
import { StartupError } from '../startup-error.ts'
import { EVERY_KIND, type Key, KINDS, type Kind } from './kinds.ts'

/** Besides records: the nodes of a pool, the server of an address, and a server's usage. */
type Topic = Kind | 'pool_nodes' | 'holders' | 'usages'
export type Values = Record<string, unknown>

/** What earlier runs brought over, by which a run tells Convoy's changes from Berth's. */
export class Ledger {
  /** Null before the first run. */
  readonly earlier: ImportSourceTable | null
  readonly #entries = new Map<string, ImportedRecordTable>()
  readonly #unsaved = new Set<ImportedRecordTable>()
  readonly #deleted = new Set<string>()

  private constructor(earlier: ImportSourceTable | null) {
    this.earlier = earlier
  }

  static async open(db: Database): Promise<Ledger> {
    const ledger = new Ledger(await sourceRow(db))
    for (const entry of await db.query.selectFrom('imported_records').selectAll().execute()) {
      ledger.#entries.set(`${entry.kind}/${entry.key}`, entry)
    }
    for (const kind of EVERY_KIND) {
      const { rows } = await sql<{ key: string }>`
        select key from imported_records where kind = ${kind}
        except select ${sql.ref(KINDS[kind].key)}::text from ${sql.table(kind)}
      `.execute(db.query)
      for (const { key } of rows) ledger.#deleted.add(`${kind}/${key}`)
    }
    return ledger
  }

  /** From then on, a run only adds what is missing. */
  get isCutOver(): boolean {
    return this.earlier?.is_cut_over ?? false
  }

  recall(topic: Topic, key: Key): Values | undefined {
    return this.#entries.get(`${topic}/${key}`)?.source
  }

  /**
   * Whether this record of Convoy's may turn out to be one of Berth's own, which then takes its id.
   * Not after the cut-over, since billing may hold the id that Berth gave.
   */
  mayMatch(kind: Kind, key: Key): boolean {
    return !this.isCutOver && !this.recall(kind, key)
  }

  wasDeletedInBerth(kind: Kind, key: Key): boolean {
    return this.#deleted.has(`${kind}/${key}`)
  }

  keysOf(kind: Kind): string[] {
    return [...this.#entries.values()].flatMap((entry) => (entry.kind === kind ? entry.key : []))
  }

  remember(topic: Topic, key: Key, source: Values): void {
    const name = `${topic}/${key}`
    const entry = this.#entries.get(name) ?? { kind: topic, key: String(key), source }
    this.#entries.set(name, Object.assign(entry, { source }))
    this.#unsaved.add(entry)
  }

  async forget(db: Database, kind: Kind, keys: string[]): Promise<void> {
    for (const key of keys) this.#entries.delete(`${kind}/${key}`)
    await db.query
      .deleteFrom('imported_records')
      .where('kind', '=', kind)
      .where('key', '=', sql<string>`any(${keys}::text[])`)
      .execute()
  }

  /** Keeps other imports out until the transaction ends. */
  async hold(db: Database): Promise<void> {
    await db.lock('import')
    if ((await sourceRow(db))?.runs === this.earlier?.runs) return
    throw new StartupError('Another import has run meanwhile. Run this one again.')
  }

  async save(db: Database, origin: string, is_cut_over: boolean): Promise<void> {
    await sql`
      insert into imported_records
      select * from jsonb_populate_recordset(null::imported_records, ${json([...this.#unsaved])})
      on conflict (kind, key) do update set source = excluded.source
    `.execute(db.query)
    const runs = (this.earlier?.runs ?? 0) + 1
    await db.query.deleteFrom('import_source').execute()
    await db.query.insertInto('import_source').values({ origin, runs, is_cut_over }).execute()
  }
}

async function sourceRow(db: Database): Promise<ImportSourceTable | null> {
  return (await db.query.selectFrom('import_source').selectAll().executeTakeFirst()) ?? null
}
