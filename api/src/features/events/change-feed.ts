import type { Database } from '../../database/database.ts'
import { type AddressedChange, CHANGES_CHANNEL } from './changes.ts'

export interface Subscriber {
  onChange(change: AddressedChange): void
  /** The feed closed or may have missed a change. The browser reconnects, and refetches. */
  onEnd(): void
}

/** Hands the changes that any process announces to this process's open streams. */
export class ChangeFeed {
  readonly #subscribers = new Set<Subscriber>()
  #closed = false

  static async open(db: Database): Promise<ChangeFeed> {
    const feed = new ChangeFeed()
    await db.backend.listen(CHANGES_CHANNEL, {
      onMessage(payload): void {
        const change = JSON.parse(payload) as AddressedChange
        for (const subscriber of feed.#subscribers) subscriber.onChange(change)
      },
      onGap: () => feed.#endAll(),
    })
    return feed
  }

  get isClosed(): boolean {
    return this.#closed
  }

  /** Gives the function that unsubscribes. */
  subscribe(subscriber: Subscriber): () => void {
    if (this.#closed) subscriber.onEnd()
    else this.#subscribers.add(subscriber)
    return () => this.#subscribers.delete(subscriber)
  }

  close(): void {
    this.#closed = true
    this.#endAll()
  }

  #endAll(): void {
    for (const subscriber of this.#subscribers) subscriber.onEnd()
    this.#subscribers.clear()
  }
}
