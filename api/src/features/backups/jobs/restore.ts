import * as v from 'valibot'
import { json } from '../../../database/database.ts'
import { type Job, StepFailure } from '../../../jobs/job.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import { noteOwnSpeedLimit } from '../../bandwidth/throttle.ts'
import { FINISHING_STEPS } from '../../servers/jobs/finishing.ts'
import { assertReplaceable } from '../../servers/jobs/managed-disks.ts'
import { requireStopped, restoreEndings, restoringInput } from '../../servers/jobs/restoring.ts'
import { forgetSnapshots } from '../../snapshots/store.ts'
import { archiveOf, backupOf } from '../store.ts'
import { leftoversAspect, overwriteInput } from './leftovers.ts'

export const ARCHIVE_GONE =
  "This backup is no longer in the node's storage. Choose another, or contact your provider."

const input = v.object({
  ...restoringInput.entries,
  ...overwriteInput.entries,
  name: v.string(),
})
type Restore = v.InferOutput<typeof input>

export const restoreJob: Job<Restore> = {
  kind: 'restore',
  input,
  steps: [
    { name: 'verify', label: 'Checking the backup', run: verify },
    { name: 'restore', label: 'Restoring the disk', run: overwrite },
    { name: 'old_disk', label: 'Releasing the old disk', run: dropOldDisk },
    ...FINISHING_STEPS,
  ],
  ...restoreEndings<Restore>('backup.restore', ({ name }) => `the backup “${name}”`, [
    leftoversAspect,
  ]),
}

async function verify(context: StepContext, restore: Restore): Promise<void> {
  const { services, server } = context
  const archive = archiveOf(services, server, await backupOf(services.db, server, restore.backup))
  if (!(await (await context.driver()).backups.find(archive))) throw new StepFailure(ARCHIVE_GONE)
  await assertReplaceable(context)
  await requireStopped(context)
  if (!restore.hadFailed) await noteOwnSpeedLimit(context)
}

/** A VM does not show whether it was restored, so if the node forgets the task, that is done again. */
async function overwrite(context: StepContext, restore: Restore): Promise<void> {
  const { services, server, machine } = context
  const backup = await backupOf(services.db, server, restore.backup)
  const archive = archiveOf(services, server, backup)
  await context.runTask('restore', (driver) => driver.backups.restore(machine, archive))
  await context.save(async () => {
    await forgetSnapshots(services.db, server)
    return { image: backup.image && json(backup.image), disks: backup.disks }
  })
}

function dropOldDisk(context: StepContext, { replacedVolumes }: Restore): Promise<void> {
  return context.write((driver) => driver.backups.dropReplaced(context.machine, replacedVolumes))
}
