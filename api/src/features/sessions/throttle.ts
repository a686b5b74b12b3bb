import { CompiledQuery } from 'kysely'
import { RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible'
import type { Database } from '../../database/database.ts'
import { tooManyAttempts } from '../../http/refusals.ts'
import { noteRefusal, THROTTLES, type ThrottleName } from '../../limits.ts'
import { hashOf } from './tokens.ts'

/** Counts failed guesses in the database, so that every process sees them. */
export class Throttle {
  readonly #name: ThrottleName
  readonly #limiter: RateLimiterPostgres
  readonly #latest = new Map<string, Promise<unknown>>()

  /**
   * With `remembersRefusals`, a subject past the limit costs this process no more writes. That is
   * for counts that no rate comes before, and that nothing lifts early.
   */
  constructor(db: Database, name: ThrottleName, { remembersRefusals = false } = {}) {
    const { allowed, seconds } = THROTTLES[name]
    this.#name = name
    this.#limiter = new RateLimiterPostgres({
      storeType: 'client',
      storeClient: {
        async query({ text, values }: { text: string; values?: unknown[] }): Promise<object> {
          const { rows } = await db.query.executeQuery(CompiledQuery.raw(text, values))
          return { rows, rowCount: rows.length }
        },
      },
      tableName: 'rate_limits',
      tableCreated: true,
      clearExpiredByTimeout: false,
      keyPrefix: name,
      points: allowed,
      duration: seconds,
      inMemoryBlockOnConsumed: remembersRefusals ? allowed + 1 : 0,
    })
  }

  /** Counts a request that has no right or wrong. */
  async count(subject: string): Promise<void> {
    await this.#consume(keyOf(subject))
  }

  /** Runs a guess, which gives null when wrong. */
  async attempt<T>(subject: string, guess: () => Promise<T | null>): Promise<T | null> {
    const key = keyOf(subject)
    // One at a time, or several right guesses at once would count against each other.
    const run = (): Promise<T | null> => this.#counted(key, guess)
    const attempt = (this.#latest.get(key) ?? Promise.resolve()).then(run, run)
    this.#latest.set(key, attempt)
    try {
      return await attempt
    } finally {
      if (this.#latest.get(key) === attempt) this.#latest.delete(key)
    }
  }

  /** Counts the guess as wrong until it proves right, so that other processes cannot slip more past. */
  async #counted<T>(key: string, guess: () => Promise<T | null>): Promise<T | null> {
    const count = await this.#consume(key)
    const result = await guess()
    if (result === null) {
      if (count.remainingPoints === 0) await this.#limiter.block(key, this.#limiter.duration)
    } else {
      await (count.consumedPoints === 1 ? this.#limiter.delete(key) : this.#limiter.reward(key))
    }
    return result
  }

  #consume(key: string): Promise<RateLimiterRes> {
    return this.#limiter.consume(key).catch((refused: unknown) => {
      if (!(refused instanceof RateLimiterRes)) throw refused
      noteRefusal(this.#name)
      throw tooManyAttempts(refused.msBeforeNext)
    })
  }
}

function keyOf(subject: string): string {
  return hashOf(subject)
}

/** Everyone's: the keys are hashes, so one user's cannot be told from the rest. */
export async function liftSignInPauses(db: Database): Promise<void> {
  await db.query.deleteFrom('rate_limits').where('key', '~', '^(login|two-factor)').execute()
}

export async function pruneRateLimits(db: Database): Promise<void> {
  await db.query.deleteFrom('rate_limits').where('expire', '<', Date.now()).execute()
}
