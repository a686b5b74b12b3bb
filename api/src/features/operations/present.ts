import type { AdminOperation, OperationDetail } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { presentOperation } from '../../jobs/operations.ts'
import { SERVER_JOBS } from '../servers/jobs/index.ts'
import { retryObstacle } from './retry.ts'
import type { DescribedOperation } from './store.ts'

/** A step that waits for a lock may send hundreds. */
const MOST_TASKS = 50

export function presentAdminOperation(row: DescribedOperation): AdminOperation {
  return {
    ...presentOperation(row, SERVER_JOBS[row.kind], { withDetail: true }),
    subject: row.subject,
    server: { uuid: row.uuid, uuid_short: row.uuid_short, name: row.server_name },
    node: { id: row.node_id, name: row.node_name, simulated: row.simulated },
    started_by: row.started_by,
    cancelled_by: row.cancelled_by,
    retry_obstacle: retryObstacle(row),
  }
}

export async function presentDetail(
  db: Database,
  row: DescribedOperation,
): Promise<OperationDetail> {
  const tasks = await db.query
    .selectFrom('operation_tasks')
    .selectAll()
    .where('operation_id', '=', row.id)
    // Until the operation ends, a reply that is missing may only be on its way.
    .$if(row.finished_at === null, (entries) => entries.where('task_id', 'is not', null))
    .orderBy('id', 'desc')
    .limit(MOST_TASKS)
    .execute()
  return {
    ...presentAdminOperation(row),
    tasks: tasks.toReversed().map(({ task_id, created_at, ...task }) => ({
      ...task,
      node_task_id: task_id,
      created_at: created_at.toISOString(),
    })),
  }
}
