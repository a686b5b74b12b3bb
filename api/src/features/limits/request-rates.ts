import { sql } from 'kysely'
import { MINUTE } from '../../durations.ts'
import { tooManyRequests } from '../../http/refusals.ts'
import { noteRefusal, type Rates } from '../../limits.ts'
import type { Services } from '../../services.ts'

/** A process adds to the shared count once for each twentieth of a rate that it has let through. */
export const BATCHES = 20
/** Past this it forgets them all, and so loses less than a batch of each. */
const MOST_TALLIES = 100_000

interface Tally {
  key: string
  /** Of all processes, when this one last added its own. */
  shared: number
  /** Let through here since then. */
  own: number
  settling: Promise<void> | null
}

/**
 * Counts requests in each minute of the clock. Most cost no query: a subject that stays under one
 * batch is never written at all. In return, each process may let one batch too many through.
 */
export class RequestRates {
  readonly #services: Pick<Services, 'db' | 'log'>
  readonly #rates: Rates
  readonly #tallies = new Map<string, Tally>()
  #endsAt = 0

  constructor(services: Pick<Services, 'db' | 'log'>, rates: Rates) {
    this.#services = services
    this.#rates = rates
  }

  /** Counts one request, or refuses it with 429. */
  async count(rate: keyof Rates, subject: string | number): Promise<void> {
    const allowed = this.#rates[rate]
    if (allowed === Infinity) return
    const tally = this.#tallyOf(`${rate}:${subject}`)
    const endsAt = this.#endsAt
    while (tally.own >= allowed / BATCHES) {
      await (tally.settling ??= this.#settle(tally, endsAt).finally(() => (tally.settling = null)))
    }
    if (tally.shared + tally.own >= allowed) {
      noteRefusal(rate)
      throw tooManyRequests(endsAt - Date.now())
    }
    tally.own++
  }

  #tallyOf(name: string): Tally {
    const endsAt = (Math.floor(Date.now() / MINUTE) + 1) * MINUTE
    if (endsAt !== this.#endsAt || this.#tallies.size >= MOST_TALLIES) this.#tallies.clear()
    this.#endsAt = endsAt
    let tally = this.#tallies.get(name)
    if (!tally) {
      tally = { key: `rate:${name}:${endsAt}`, shared: 0, own: 0, settling: null }
      this.#tallies.set(name, tally)
    }
    return tally
  }

  /** Without the database, the process goes on counting alone. */
  async #settle(tally: Tally, endsAt: number): Promise<void> {
    const { db, log } = this.#services
    const { key, own } = tally
    try {
      const { points } = await db.query
        .insertInto('rate_limits')
        .values({ key, points: own, expire: endsAt })
        .onConflict((row) =>
          row.column('key').doUpdateSet({ points: sql<number>`rate_limits.points + ${own}` }),
        )
        .returning('points')
        .executeTakeFirstOrThrow()
      tally.shared = Math.max(points, tally.shared + own)
    } catch (err) {
      log.warn({ err }, 'a request rate could not be shared')
      tally.shared += own
    }
    tally.own = 0
  }
}
