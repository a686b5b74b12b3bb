import { MINUTE, SECOND } from '../durations.ts'

/** Turns of so many operations within a second begin a rush, or keep it going. */
const OPERATIONS = 5
/** It is over once they have come more slowly for so long. */
const LULL_MS = 3 * SECOND
/** Load that lasts is no rush: chores that waited for its end would never be done. */
const MOST_MS = MINUTE
const IN_EACH_MS = 5 * MINUTE

/** Whether turns are coming so fast that chores which can wait should leave the processor to them. */
export class Rush {
  /** One for each of the operations that last had one, oldest first. */
  #turns: { operationId: number; at: number }[] = []
  #until = 0
  #allowance = { leftMs: 0, until: 0 }

  noteTurn(operationId: number): void {
    const now = Date.now()
    const others = this.#turns.filter((turn) => turn.operationId !== operationId)
    this.#turns = [...others, { operationId, at: now }].slice(-OPERATIONS)
    if (this.#turns.filter(({ at }) => now - at <= SECOND).length < OPERATIONS) return

    if (now >= this.#allowance.until) this.#allowance = { leftMs: MOST_MS, until: now + IN_EACH_MS }
    const from = Math.max(now, this.#until)
    const addedMs = Math.min(now + LULL_MS - from, this.#allowance.leftMs)
    this.#allowance.leftMs -= addedMs
    this.#until = from + addedMs
  }

  get isOn(): boolean {
    return Date.now() < this.#until
  }
}
