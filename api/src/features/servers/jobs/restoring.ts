/** What restoring a backup and rolling back to a snapshot share. */

import * as v from 'valibot'
import type { Database } from '../../../database/database.ts'
import { type Job, StepFailure } from '../../../jobs/job.ts'
import { latestOperation, type OperationRow } from '../../../jobs/operations.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import { hasSentTask } from '../../../jobs/task-history.ts'
import { NOT_NEWEST_SNAPSHOT } from '../../../jobs/verdict.ts'
import { record } from '../../activity/store.ts'
import type { Aspect } from '../aspects/aspect.ts'
import { SETTINGS } from '../aspects/index.ts'
import { requestSync } from '../aspects/stale.ts'
import { saveServer } from '../store.ts'

/** `hadFailed`: the server's status was `restore_failed` already. */
export const restoringInput = v.object({ start: v.boolean(), hadFailed: v.boolean() })
export type Restoring = v.InferOutput<typeof restoringInput>

export const MUST_BE_STOPPED = 'The server is running. Shut it down first.'

export async function requireStopped(context: StepContext): Promise<void> {
  const { power } = await (await context.driver()).read(context.server.vmid)
  if (power !== 'stopped') throw new StepFailure(MUST_BE_STOPPED)
}

/**
 * For a job whose first step only checks. `source` finishes the sentence "Restored …", such as: the
 * backup “Monday”. `repairs` follow a failure, as the settings do.
 */
export function restoreEndings<Input extends Restoring>(
  event: string,
  source: (input: Input) => string,
  repairs: readonly Aspect[] = [],
): Pick<Job<Input>, 'onSuccess' | 'onFailure'> {
  return {
    async onSuccess(db, server, input): Promise<void> {
      await saveServer(db, server.id, { operation_status: null })
      await record(db, null, { event, summary: `Restored ${source(input)} to the server`, server })
    },

    async onFailure(db, server, input): Promise<void> {
      const operation = await latestOperation(db, server.id)
      const isUntouched = operation !== undefined && (await changedNothing(db, operation))
      // Only a restore that succeeds clears the status, so a server that is as it was is spared it.
      const isUsable = isUntouched && !input.hadFailed
      await saveServer(db, server.id, { operation_status: isUsable ? null : 'restore_failed' })
      // The VM may have its old settings back. While these are stale, no start goes before them.
      if (!isUsable) await requestSync(db, server, [...repairs, ...SETTINGS])
      const summary = `Could not restore ${source(input)} to the server`
      await record(db, null, { event, summary, server, failed: true })
    },
  }
}

async function changedNothing(db: Database, operation: OperationRow): Promise<boolean> {
  const { failed_position, failure, cancelled_by } = operation
  if (failed_position === 0 || failure === NOT_NEWEST_SNAPSHOT) return true
  return cancelled_by !== null && failed_position === 1 && !(await hasSentTask(db, operation))
}
