import type { Feature } from '../limitations.ts'
import type { Bench } from './bench.ts'
import type { Abilities } from './rig.ts'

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

const WITHOUT_ABILITY: Record<keyof Abilities, string> = {
  foreignMachines: "It would try writes on a VM that is not the check's own.",
  tasks: 'It needs a way to stall or break a task on the node.',
  taskLogs: "It needs a way to write to the node's task logs.",
  packets: 'It needs a way to send packets to and from the guest.',
  download: 'It needs a link to an ISO.',
  secondNode: 'It needs a second node.',
}

export class Lacking extends NotRun {
  readonly ability: keyof Abilities

  constructor(ability: keyof Abilities) {
    super(WITHOUT_ABILITY[ability])
    this.ability = ability
  }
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
