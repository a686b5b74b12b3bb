import { messageOf } from '../../errors.ts'
import type { Undo } from './rig.ts'

export interface Leftover {
  what: string
  reason: string
}

/** What the suite has put on a node, each with the way to take it off again. */
export class Leftovers {
  readonly #entries = new Set<{ what: string; remove: Undo }>()

  /**
   * Before the thing is made, since a request may take effect and still fail. Gives a function that
   * strikes it off again.
   */
  add(what: string, remove: Undo): () => void {
    const entry = { what, remove }
    this.#entries.add(entry)
    return () => void this.#entries.delete(entry)
  }

  names(): string[] {
    return Array.from(this.#entries, ({ what }) => what)
  }

  /** Newest first. Gives those that resist, and keeps them for the next time. */
  async removeAll(): Promise<Leftover[]> {
    const remaining: Leftover[] = []
    for (const entry of [...this.#entries].toReversed()) {
      await entry.remove().then(
        () => this.#entries.delete(entry),
        (error: unknown) => remaining.push({ what: entry.what, reason: messageOf(error) }),
      )
    }
    return remaining
  }
}
