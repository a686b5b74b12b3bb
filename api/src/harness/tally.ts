/** What a soak did, and what it found wrong. */
export class Tally {
  readonly findings: string[] = []
  /** Requests by action, for each kind of answer. */
  readonly accepted = new Counter()
  readonly refused = new Counter()
  readonly unanswered = new Counter()
  /** Operations by the state that they ended in. */
  readonly endings = new Counter()
  readonly faults = new Counter()
  /** Operations that a worker took up after another had died, frozen or lost the database. */
  revived = 0
}

export class Counter {
  readonly #counts = new Map<string, number>()

  add(name: string): void {
    this.#counts.set(name, this.of(name) + 1)
  }

  of(name: string): number {
    return this.#counts.get(name) ?? 0
  }

  get total(): number {
    return [...this.#counts.values()].reduce((sum, count) => sum + count, 0)
  }

  toString(): string {
    const commonestFirst = [...this.#counts].toSorted(([, a], [, b]) => b - a)
    return commonestFirst.map(([name, count]) => `${name} ${count}`).join(', ') || 'none'
  }
}
