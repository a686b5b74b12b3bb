/** A retry is the original request made again, so it passes every check that the first one did. */

import type { Operation, RetryObstacle } from '@berth/contracts'
import * as v from 'valibot'
import { conflict } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { adoptAgain } from '../adoption/adopt.ts'
import { adoptJob } from '../adoption/job.ts'
import { retryBackup } from '../backups/retry.ts'
import { backupJob } from '../backups/jobs/backup.ts'
import { restoreJob } from '../backups/jobs/restore.ts'
import { requestRestore } from '../backups/restore.ts'
import { migrateJob } from '../moves/job.ts'
import { requestMove } from '../moves/start.ts'
import { destroyServer } from '../servers/delete.ts'
import { retryInstall } from '../servers/install.ts'
import { powerJob } from '../servers/jobs/power.ts'
import { requestPower } from '../servers/power.ts'
import type { ServerRow } from '../servers/store.ts'
import { syncNow } from '../servers/sync.ts'
import type { Actor } from '../sessions/actor.ts'
import { subject } from '../snapshots/jobs.ts'
import { rollbackJob } from '../snapshots/rollback-job.ts'
import { requestDeletion, requestRollback, requestSnapshot } from '../snapshots/rules.ts'
import { type DescribedOperation, describedOperation, successorOf } from './store.ts'

interface Retry {
  /** The status that its failure leaves, if any. Once that is gone, there is nothing to retry. */
  status?: ServerRow['operation_status']
  needsSubject?: true
  evenIfSuspended?: true
  again(services: Services, actor: Actor, failed: DescribedOperation): Promise<unknown>
}

const INSTALL: Retry = {
  status: 'install_failed',
  again: (services, actor, { uuid }) =>
    retryInstall(services, actor, uuid, { template_uuid: null, account_password: null }),
}

const RETRIES: Record<Operation['kind'], Retry | null> = {
  install: INSTALL,
  reinstall: INSTALL,
  adopt: {
    evenIfSuspended: true,
    again: (services, actor, { uuid, input }) =>
      adoptAgain(services, actor, uuid, v.parse(adoptJob.input, input)),
  },
  delete: {
    status: 'deletion_failed',
    evenIfSuspended: true,
    again: (services, actor, { uuid }) => destroyServer(services, actor, uuid),
  },
  backup: {
    needsSubject: true,
    again: (services, actor, { uuid, input }) =>
      retryBackup(services, actor, { server: uuid, ...v.parse(backupJob.input, input) }),
  },
  restore: {
    status: 'restore_failed',
    needsSubject: true,
    again(services, actor, { uuid, input }) {
      const { backup, start } = v.parse(restoreJob.input, input)
      return requestRestore(services, actor, { server: uuid, backup }, start)
    },
  },
  power: {
    again: (services, actor, { uuid, input }) =>
      requestPower(services, actor, uuid, v.parse(powerJob.input, input).action),
  },
  snapshot: {
    needsSubject: true,
    again: (services, actor, { uuid, input }) =>
      requestSnapshot(services, actor, uuid, v.parse(subject, input).name),
  },
  snapshot_delete: {
    needsSubject: true,
    again: (services, actor, { uuid, input }) =>
      requestDeletion(services, actor, { server: uuid, snapshot: v.parse(subject, input).uuid }),
  },
  rollback: {
    status: 'restore_failed',
    needsSubject: true,
    again(services, actor, { uuid, input }) {
      const { uuid: snapshot, start } = v.parse(rollbackJob.input, input)
      return requestRollback(services, actor, { server: uuid, snapshot }, { wasRunning: start })
    },
  },
  migrate: {
    evenIfSuspended: true,
    again: (services, actor, { uuid, input }) =>
      requestMove(services, actor, uuid, v.parse(migrateJob.input, input).to),
  },
  // Its author was told that it failed, and may have decided otherwise since.
  edit: null,
  sync: {
    evenIfSuspended: true,
    again: (services, actor, { uuid }) => syncNow(services, actor, uuid),
  },
}

const REFUSALS: Record<RetryObstacle, string> = {
  not_failed: 'Only an operation that failed, or that an admin cancelled, can be retried.',
  not_repeatable: 'Nothing of this change was stored. Make it again where it was made.',
  superseded: "Only a server's latest operation can be retried, and another has followed this one.",
  resolved:
    'The server is not in a failed state from this operation, so there is nothing to retry.',
  gone: 'Its backup or snapshot has been deleted.',
  suspended: 'This server is suspended. End the suspension first.',
  busy: 'Another operation on this server is still running. Wait for it to end.',
}

export function retryObstacle(operation: DescribedOperation): RetryObstacle | null {
  const { kind, finished_at, failure } = operation
  const retry = RETRIES[kind]
  if (finished_at === null || failure === null) return 'not_failed'
  if (!retry) return 'not_repeatable'
  if (!operation.is_latest) return 'superseded'
  if (retry.status && retry.status !== operation.operation_status) return 'resolved'
  if (kind === 'sync' && !operation.server_is_stale) return 'resolved'
  if (retry.needsSubject && operation.subject === null) return 'gone'
  if (operation.suspended_at !== null && !retry.evenIfSuspended) return 'suspended'
  // Any other request waits for a brief operation, which is all that can still be running.
  return kind === 'sync' && operation.server_is_busy ? 'busy' : null
}

/** Gives the new operation. */
export async function requestRetry(
  services: Services,
  actor: Actor,
  id: number,
): Promise<DescribedOperation> {
  const failed = await describedOperation(services.db, id)
  const obstacle = retryObstacle(failed)
  if (obstacle) throw conflict(obstacle, REFUSALS[obstacle])
  await RETRIES[failed.kind]?.again(services, actor, failed)
  return successorOf(services.db, failed)
}
