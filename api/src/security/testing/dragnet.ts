/** Keeps what a panel says and stores, and searches it for secrets. It shares no code with what hides them. */

import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'

export interface Sighting {
  place: string
  text: string
}

interface Secret {
  kind: string
  spelling: string
  /** The one reply or mail that hands it over, or the places that are meant to have it. */
  except?: Sighting | RegExp
}

/** Of a secret that was cut short, this much is still a leak. */
const PART = 16
/** Spellings are looked up by how they start, since there are thousands. */
const START = 8
const NONE: Secret[] = []

function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret)
  // Inside a longer text, base64 spells it in one of three ways.
  const inBase64 = [0, 1, 2].flatMap((skipped) => {
    const whole = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3))
    return [whole.toString('base64'), whole.toString('base64url')]
  })
  const spellings = [
    secret,
    encodeURIComponent(secret),
    new URLSearchParams({ '': secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1),
  ].flatMap((text) => [text.slice(0, PART), text.slice(-PART)])
  return [...new Set([...spellings, ...inBase64, bytes.toString('hex')])]
}

export class Dragnet {
  readonly kinds = new Set<string>()
  readonly #secrets = new Set<string>()
  readonly #byStart = new Map<string, Secret[]>()
  readonly #seen = new Set<string>()
  readonly #unsearched: Sighting[] = []

  /** A secret that is known already keeps its exception, so a second reply with it is a leak. */
  plant(kind: string, secret: string, except?: Secret['except']) {
    if (secret.length < 12) throw new Error(`The ${kind} is too short to search for.`)
    if (this.#secrets.has(secret)) return
    this.#secrets.add(secret)
    this.kinds.add(kind)
    for (const spelling of spellingsOf(secret)) {
      const start = spelling.slice(0, START)
      this.#byStart.set(start, [...(this.#byStart.get(start) ?? []), { kind, spelling, except }])
    }
  }

  note(place: string, text: string): Sighting {
    const sighting = { place, text }
    if (!this.#seen.has(place + text)) this.#unsearched.push(sighting)
    this.#seen.add(place + text)
    return sighting
  }

  /** Every row of every schema or, in a rehearsal, those that it wrote. */
  async noteTables(db: Database, { rehearsed = false } = {}) {
    const { rows: tables } = await sql<{ schemaname: string; relname: string }>`
      select schemaname, relname from pg_stat_xact_user_tables
      where ${!rehearsed} or n_tup_ins + n_tup_upd > 0`.execute(db.query)
    if (tables.length === 0) return
    const selects = tables.map(
      ({ schemaname, relname }) => sql`
        select ${relname}::text as name, to_jsonb(t)::text as text
        from ${sql.id(schemaname, relname)} as t
        where ${!rehearsed} or age(t.xmin) <= 0`,
    )
    const { rows } = await sql<{ name: string; text: string }>`
      ${sql.join(selects, sql` union all `)}`.execute(db.query)
    for (const { name, text } of rows) this.note(`table ${name}`, text)
  }

  /** In what was noted since the last call. */
  leaks(): string[] {
    const found = new Set<string>()
    for (const sighting of this.#unsearched.splice(0)) {
      const { place, text } = sighting
      for (let at = 0; at + START <= text.length; at++) {
        for (const { kind, spelling, except } of this.#byStart.get(text.slice(at, at + START)) ??
          NONE) {
          const isMeant = except instanceof RegExp ? except.test(place) : except === sighting
          if (!isMeant && text.startsWith(spelling, at)) found.add(`${kind} in ${place}`)
        }
      }
    }
    return [...found].toSorted()
  }
}

export function encodingsOf(secret: string): string[] {
  return [
    secret,
    encodeURIComponent(secret),
    JSON.stringify(secret),
    Buffer.from(`x:${secret}`).toString('base64'),
    Buffer.from(secret).toString('hex'),
  ]
}

/** As a careless server might repeat them. */
export function echoOf(...secrets: string[]): string {
  return secrets.flatMap(encodingsOf).join(' ')
}
