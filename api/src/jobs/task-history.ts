/** Every task that an operation sent. The server's `node_task` is only the last, while it runs. */

import type { Database } from '../database/database.ts'
import type { TaskId } from '../drivers/driver.ts'
import type { OperationRow } from './operations.ts'

/** Before it is sent. Gives the entry's id. */
export async function addTaskEntry(
  db: Database,
  operation: OperationRow,
  nodeId: number,
): Promise<number> {
  const { id } = await db.query
    .insertInto('operation_tasks')
    .values({
      operation_id: operation.id,
      node_id: nodeId,
      step: operation.steps[operation.position] ?? '',
      undoes: operation.state === 'undoing',
    })
    .returning('id')
    .executeTakeFirstOrThrow()
  return id
}

/** Null: the request did not become a task. */
export async function settleTaskEntry(
  db: Database,
  id: number,
  task: TaskId | null,
): Promise<void> {
  await (task === null
    ? db.query.deleteFrom('operation_tasks').where('id', '=', id).execute()
    : db.query.updateTable('operation_tasks').set({ task_id: task }).where('id', '=', id).execute())
}

export async function hasSentTask(db: Database, operation: OperationRow): Promise<boolean> {
  const entries = db.query
    .selectFrom('operation_tasks')
    .select('id')
    .where('operation_id', '=', operation.id)
  return (await entries.limit(1).executeTakeFirst()) !== undefined
}
