/**
 * A node cannot check a lease, so the sender must. Its check in the database may be old by the time
 * a write leaves: the process may have been frozen in between, and its work long finished by another.
 * So both drivers ask the fence in the very tick in which they hand a write's bytes to the socket.
 */

import { AsyncLocalStorage } from 'node:async_hooks'
import { DriverError } from './driver.ts'

const current = new AsyncLocalStorage<Fence>()

/** Lets writes out only for a short while after each check of a lease. */
export class Fence {
  readonly #openForMs: number
  #checkedAt = { steady: -Infinity, wall: -Infinity }

  constructor(openForMs: number) {
    this.#openForMs = openForMs
  }

  /** The fence that the caller is behind, if any. */
  static here(): Fence | undefined {
    return current.getStore()
  }

  /** Puts every write that `work` sends to a node behind this fence. */
  around<T>(work: () => Promise<T>): Promise<T> {
    return current.run(this, work)
  }

  /** Opens it if `check` succeeds. The time counts from the question, as the answer may be old. */
  async openAfter<T>(check: () => Promise<T>): Promise<T> {
    const askedAt = { steady: performance.now(), wall: Date.now() }
    const answer = await check()
    if (askedAt.steady > this.#checkedAt.steady) this.#checkedAt = askedAt
    return answer
  }

  /** For a check that can be repeated. One that waited too long, as behind a backup, is made again. */
  async reopenAfter<T>(check: () => Promise<T>): Promise<T> {
    const answer = await this.openAfter(check)
    return this.refusal() ? this.openAfter(check) : answer
  }

  /** Null while a write may go. The steady clock stands still while a machine sleeps, so both count. */
  refusal(): DriverError | null {
    const { steady, wall } = this.#checkedAt
    if (Math.max(performance.now() - steady, Date.now() - wall) < this.#openForMs) return null
    return new DriverError(
      'unreachable',
      'The request was not sent, because this worker could not confirm in time that the work is still its own.',
    )
  }
}
