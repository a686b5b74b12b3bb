import type { Generated } from 'kysely'
import type { TaskId } from '../drivers/driver.ts'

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
