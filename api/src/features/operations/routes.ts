import {
  cancelOperation,
  getOperation,
  getTaskLog,
  listOperations,
  type ReplyOf,
  retryOperation,
} from '@berth/contracts'
import { hide } from '@berth/deploy/secrets'
import { mapPage } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import { operationRow } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { requestCancel } from './cancel.ts'
import { operationsPage } from './list.ts'
import { presentAdminOperation, presentDetail } from './present.ts'
import { requestRetry } from './retry.ts'
import { describedOperation } from './store.ts'

export function operationRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listOperations, async (call) =>
      mapPage(await operationsPage(db, call), presentAdminOperation),
    ),

    route(getOperation, async ({ params }) => ({
      data: await presentDetail(db, await describedOperation(db, params.operation)),
    })),
    route(getTaskLog, async ({ params }) => ({ data: await readLog(services, params) })),

    route(cancelOperation, ({ actor, params }) => requestCancel(services, actor, params.operation)),
    route(retryOperation, async ({ actor, params }) => ({
      data: await presentDetail(db, await requestRetry(services, actor, params.operation)),
    })),
  ]
}

async function readLog(
  services: Services,
  { operation, task }: { operation: number; task: number },
): Promise<ReplyOf<typeof getTaskLog>['data']> {
  const { db } = services
  await describedOperation(db, operation)
  const entries = db.query
    .selectFrom('operation_tasks')
    .select(['task_id', 'node_id'])
    .where((is) => is.and({ id: task, operation_id: operation }))
  const { task_id, node_id } = found(await entries.executeTakeFirst(), 'task')

  const driver = node_id === null ? null : await reachableDriver(services, node_id)
  const log = task_id === null ? null : await driver?.taskLog(task_id)
  if (!log) return { lines: null, omitted: 0 }
  const { sealed_secret: sealed } = await operationRow(db, operation)
  const secrets = sealed === null ? [] : [services.installation.vault.open(sealed)]
  return { ...log, lines: log.lines.map((line) => hide(line, secrets)) }
}
