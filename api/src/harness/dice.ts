import { createHash } from 'node:crypto'

/** Chance from a seed. Each customer and each source of faults has its own, so timing shifts none. */
export class Dice {
  readonly #name: string
  #throws = 0

  constructor(seed: number, owner: string) {
    this.#name = `${seed}/${owner}`
  }

  /** From 0 to `limit` - 1. */
  below(limit: number): number {
    const digest = createHash('sha256')
      .update(`${this.#name}/${this.#throws++}`)
      .digest()
    return digest.readUInt32BE() % limit
  }

  oneIn(chances: number): boolean {
    return this.below(chances) === 0
  }

  pick<T>(items: readonly T[]): T {
    const item = items.length > 0 ? items[this.below(items.length)] : undefined
    if (item === undefined) throw new Error('There is nothing to pick from.')
    return item
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items]
    return items.flatMap(() => left.splice(this.below(left.length), 1))
  }
}
