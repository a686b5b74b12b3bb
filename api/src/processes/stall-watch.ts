const TICK_MS = 500

/** Notices when this process stands still, after which a timeout says nothing about the other side. */
export class StallWatch {
  readonly #ticking = setInterval(() => this.#tick(), TICK_MS).unref()
  #tickedAt = Date.now()
  #longestMs = 0

  hasStalledFor(milliseconds: number): boolean {
    this.#tick()
    return this.#longestMs >= milliseconds
  }

  stop(): void {
    clearInterval(this.#ticking)
  }

  #tick(): void {
    const now = Date.now()
    this.#longestMs = Math.max(this.#longestMs, now - this.#tickedAt)
    this.#tickedAt = now
  }
}
