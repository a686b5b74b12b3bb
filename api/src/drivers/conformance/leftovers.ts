import { messageOf } from '../../startup-error.ts'
import type { Undo } from './rig.ts'

export interface Leftover {
  what: string
  reason: string
}

/** What the suite has put on a node, each with the way to take it off again. */
export class Leftovers {
  #entries: { what: string; remove: Undo }[] = []

  /**
   * Before the thing is made, since a request may take effect and still fail. Gives a function that
   * strikes it off again.
   */
  add(what: string, remove: Undo): () => void {
    const entry = { what, remove }
    this.#entries.push(entry)
    return () => {
      this.#entries = this.#entries.filter((other) => other !== entry)
    }
  }

  /** Newest first. Gives those that resist, and keeps them for the next time. */
  async removeAll(): Promise<Leftover[]> {
    const entries = this.#entries.toReversed()
    this.#entries = []
    const remaining: Leftover[] = []
    for (const entry of entries) {
      await entry.remove().catch((error: unknown) => {
        this.#entries.unshift(entry)
        remaining.push({ what: entry.what, reason: messageOf(error) })
      })
    }
    return remaining
  }
}
