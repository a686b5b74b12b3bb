/** Brings one table in line with Convoy, field by field, and leaves what was changed in Berth. */

import { sql, type Updateable } from 'kysely'
import { json } from '../database/database.ts'
import type { Tables } from '../database/tables/index.ts'
import { type Key, KINDS, type Kind, subjectOf } from './kinds.ts'
import type { Values } from './ledger.ts'
import type { Run } from './run.ts'

const ROWS_A_STATEMENT = 5000

export interface Wanted<K extends Kind> {
  key: Key
  /** What the report calls it, if not its name and key. */
  subject?: string
  /** The columns that follow Convoy. Every record of one call has the same. */
  values: Updateable<Tables[K]>
  /** The columns that only a new row takes. */
  initial?: Updateable<Tables[K]>
  /** Said when the record is made or changed, and not again at each repeat. */
  notes?: string[]
  /** Whether it is Berth's alone by now. Unless given, it is from the cut-over on. */
  isFinal?: boolean
}

/** Gives the keys of the rows that it changed. */
export async function merge<K extends Kind>(
  run: Run,
  kind: K,
  wanted: Wanted<K>[],
): Promise<Key[]> {
  const { db, ledger, report } = run
  const { key: column, name } = KINDS[kind]
  const { rows } = await sql<Values>`select * from ${sql.table(kind)}`.execute(db.query)
  const stored = new Map(rows.map((row) => [row[column], row]))
  const made: Values[] = []
  const changed: Key[] = []

  for (const { key, initial, notes = [], isFinal = ledger.isCutOver, ...record } of wanted) {
    const values: Values = record.values
    const subject = record.subject ?? subjectOf(kind, key, values[name])
    const row = stored.get(key)
    const before = ledger.recall(kind, key)
    if (!row && before) {
      report.staysDeleted(kind, subject)
      continue
    }

    const news = Object.keys(values).filter(
      (field) => before && differ(values[field], before[field]),
    )
    const open = news.filter((field) => differ(values[field], row?.[field]))
    const taken = isFinal ? [] : open.filter((field) => !differ(row?.[field], before?.[field]))
    const left = open.filter((field) => !taken.includes(field))
    if (!row) made.push({ ...initial, ...values, [column]: key })
    if (taken.length > 0) {
      await update(run, kind, key, Object.fromEntries(taken.map((field) => [field, values[field]])))
      changed.push(key)
      report.changes.push({ subject, change: `Takes Convoy's ${taken.join(', ')}.` })
    }
    if (left.length > 0) {
      report.note(subject, `Convoy has changed its ${left.join(', ')}, but Berth keeps its own.`)
    }
    if (!before || taken.length > 0) for (const note of notes) report.note(subject, note)
    if (!before || news.length > 0) ledger.remember(kind, key, values)
    report.count(kind, !row ? 'made' : taken.length > 0 ? 'changed' : 'kept')
  }
  await insert(run, kind, made)
  return changed
}

/** As the ledger stores them, so that a date equals its text. */
function differ(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) !== JSON.stringify(b)
}

async function insert({ db }: Run, kind: Kind, rows: Values[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
    const batch = rows.slice(start, start + ROWS_A_STATEMENT)
    const names = new Set(batch.flatMap((row) => Object.keys(row)))
    const columns = sql.join([...names].map((name) => sql.ref(name)))
    await sql`
      insert into ${sql.table(kind)} (${columns})
      select ${columns} from jsonb_populate_recordset(null::${sql.table(kind)}, ${json(batch)})
    `.execute(db.query)
  }
}

async function update({ db }: Run, kind: Kind, key: Key, values: Values): Promise<void> {
  const changes = Object.entries(values).map(([name, value]) => sql`${sql.ref(name)} = ${value}`)
  await sql`
    update ${sql.table(kind)} set ${sql.join(changes)} where ${sql.ref(KINDS[kind].key)} = ${key}
  `.execute(db.query)
}
