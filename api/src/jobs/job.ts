import type { Field, Operation } from '@berth/contracts'
import type { Database } from '../database/database.ts'
import type { TaskKind } from '../drivers/driver.ts'
import type { ServerRow } from '../features/servers/store.ts'
import type { StepContext } from './step-context.ts'

/**
 * A step is run again from its first line whenever it had to wait, and after a crash. So it looks
 * at how things stand before it acts, and so does its undo.
 */
export interface Step<Input> {
  /** Stored with each operation, so it never changes. */
  name: string
  label: string
  when?(input: Input): boolean
  run(context: StepContext, input: Input): Promise<void>
  /** Also run for the step that failed, which may have left half of its work. */
  undo?(context: StepContext, input: Input): Promise<void>
  /**
   * While true, only `run` can tell what has become of the VM. So the step is neither cancelled nor
   * given up on, however long that takes. Its task is still stopped for either.
   */
  isUndecided?(server: ServerRow): boolean
}

/** Work on one server's node. An operation is one run of a job. */
export interface Job<Input = unknown> {
  kind: Operation['kind']
  /** Reads the stored input, which an earlier release may have written. */
  input: Field<Input>
  steps: readonly Step<Input>[]
  /** Tasks of an earlier operation that this one cancels instead of waiting for. */
  interrupts?(input: Input): readonly TaskKind[]
  /** Force stop, suspension and deletion cancel it instead of waiting for it. */
  givesWay?: true
  /** A request is waiting for it, so it fails as soon as the node does not answer. */
  isAwaited?: true
  /** These run in the transaction that ends the operation. */
  onCancel?(db: Database, server: ServerRow, input: Input): Promise<void>
  onSuccess?(db: Database, server: ServerRow, input: Input): Promise<void>
  onFailure(db: Database, server: ServerRow, input: Input): Promise<void>
}

export type Jobs = Record<Operation['kind'], Job>

/** Ends the turn; the step is run again in a later one. */
export class NotYet extends Error {
  override readonly name = 'NotYet'
}

/** Fails the operation. `message` is for the customer, `detail` for admins. */
export class StepFailure extends Error {
  override readonly name = 'StepFailure'
  readonly detail: string | null

  constructor(message: string, detail: string | null = null) {
    super(message)
    this.detail = detail
  }
}
