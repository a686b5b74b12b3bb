import type { Operation } from '@berth/contracts'
import type { Generated } from 'kysely'
import type { TaskId } from '../../drivers/driver.ts'

export interface OperationTable {
  id: Generated<number>
  server_id: number
  kind: Operation['kind']
  input: unknown
  sealed_secret: string | null
  /** A user's name at the time; null for Berth itself. */
  started_by: string | null
  /** The name of the admin who asked for it to stop. It may have been too late. */
  cancelled_by: string | null
  state: Generated<Operation['state']>
  steps: string[]
  /** Index of the step being run or undone. */
  position: Generated<number>
  failed_position: number | null
  failure: string | null
  detail: string | null
  /** The lease: only the worker that took this turn may write, and raising it fences that one out. */
  turn: Generated<number>
  turn_taken: Generated<boolean>
  turn_expires_at: Date
  waiting_since: Date | null
  stalled_since: Date | null
  deadline_at: Date
  created_at: Generated<Date>
  finished_at: Date | null
}

/** A task that an operation sent to its node, kept so that its log can be found. */
export interface OperationTaskTable {
  id: Generated<number>
  operation_id: number
  /** The node that it was sent to, which the server may have left. Null once that is deleted. */
  node_id: number | null
  step: string
  /** Whether the step's undo sent it. */
  undoes: boolean
  /** Null until the node's reply is recorded, and for good if that was lost. */
  task_id: TaskId | null
  created_at: Generated<Date>
}
