/** What can go wrong in an operation. Each mishap is told of every moment, and may answer with a blow. */

import type { TaskType } from '../../simulator/state.ts'

export interface Moment {
  /** `commit` follows a step's own write to the database. `end` precedes the engine's record of it. */
  at: 'start' | 'write' | 'commit' | 'end'
  step: string
  undoing: boolean
  /** How often this very moment has come before. */
  earlier: number
  /** How many writes the step has sent to the node before. */
  writes: number
}

export type Blow =
  /** The step fails. */
  | 'fail'
  /** The step is run again, and the node has forgotten its tasks meanwhile. */
  | 'repeat'
  /** The process dies. A write still takes effect. */
  | 'crash'
  /** The process dies, and its write never arrives. */
  | 'crash_unsent'
  | 'lose_reply'
  | 'refuse'
  /** The write's task fails. */
  | { failing: TaskType }

export type Mishap = (moment: Moment) => Blow | false

export const nothing: Mishap = () => false

export const repeats: Mishap = ({ at, earlier }) => at === 'end' && earlier === 0 && 'repeat'

export const lostReplies: Mishap = ({ at, earlier }) =>
  at === 'write' && earlier === 0 && 'lose_reply'

/** On both sides of every write, after every commit, and before every step's record. */
export const crashes: Mishap = ({ at, earlier }) => {
  if (at === 'write') return (['crash_unsent', 'crash'] as const)[earlier] ?? false
  return at !== 'start' && earlier === 0 && 'crash'
}

export const failures: Mishap = ({ at }) => at === 'start' && 'fail'

/** One blow at one step, after which `inUndos` takes over. */
export function atStep(
  name: string,
  when: Partial<Moment>,
  blow: Blow,
  inUndos: Mishap = nothing,
): Mishap {
  const wanted = Object.entries({ step: name, earlier: 0, ...when })
  return (moment) =>
    moment.undoing ? inUndos(moment) : wanted.every(([key, is]) => moment[key] === is) && blow
}
