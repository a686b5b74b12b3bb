import type { Installation } from './installation.ts'
import type { Size } from './seed/population.ts'

/** What a scenario is given. */
export interface Bench {
  /** Seeded and started when it is first asked for, with an API process and no worker. */
  installation(size: Size): Promise<Installation>
  /** How long memory is watched. */
  minutes: number
  /** The path of its program, if there is one. */
  chromium: string | undefined
}

/** One line of the report. */
export interface Result {
  what: string
  /** What was measured, with units, such as "2.1 ms, 2.4 ms". */
  figures: string
  /** The figure that the target is about, such as "1.14 ×". */
  outcome: string
  /** Left out of a line that only informs. */
  target?: { text: string; isMet: boolean }
}

export interface Scenario {
  /** For the command line. */
  name: string
  title: string
  run(bench: Bench): Promise<Result[]>
}

export function atMost(limit: number, ratio: number): Pick<Result, 'outcome' | 'target'> {
  const target = { text: `at most ${limit} ×`, isMet: ratio <= limit }
  return { outcome: `${ratio.toFixed(2)} ×`, target }
}

/** By nearest rank. */
export function percentile(share: number, values: readonly number[]): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]
  if (value === undefined) throw new Error('Nothing was measured.')
  return value
}
