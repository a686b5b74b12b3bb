import type { Feature } from '../limitations.ts'
import type { Bench } from './bench.ts'

export interface Area {
  /** One word, by which an operator picks it. */
  name: string
  /** By what each shows. A check brings the scratch VM into the state that it needs. */
  checks: Record<string, Check>
}

export type Check = (bench: Bench) => Promise<void>

/** Nothing is known: the check lacks something that it needs. */
export class NotRun extends Error {
  override readonly name = 'NotRun'
}

/** The node says that it cannot do this, and behaves as it must then. */
export class Unsupported extends Error {
  override readonly name = 'Unsupported'
  readonly feature: Feature | 'serial_console'

  constructor(feature: Unsupported['feature'], reason: string) {
    super(reason)
    this.feature = feature
  }
}
