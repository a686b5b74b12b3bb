import * as v from 'valibot'
import { json } from '../../../database/database.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import type { Aspect } from '../../servers/aspects/aspect.ts'
import { disksOf } from '../../servers/jobs/managed-disks.ts'
import { nameOnNode } from '../../snapshots/jobs.ts'
import { removeSnapshotRow } from '../../snapshots/store.ts'

/** The steps of a restore at which the node may have been left with more than Berth has recorded. */
const OVERWRITING_STEPS = ['restore', 'old_disk']

export const overwriteInput = v.object({ backup: v.string(), replacedVolumes: v.array(v.string()) })

/**
 * A restore that Berth gave up on may have gone through on the node. This is not its undo, since it
 * must outlast the outage that failed it: an old disk that stays would block every further restore.
 */
export const leftoversAspect: Aspect = {
  name: 'leftovers',
  label: 'Clearing up after a restore',
  async apply(context, server): Promise<void> {
    const last = await context.services.db.query
      .selectFrom('operations')
      .select(['input', 'steps', 'failed_position'])
      .where((is) => is.and({ server_id: server.id, kind: 'restore' as const }))
      .where('failed_position', 'is distinct from', 0)
      .orderBy('id', 'desc')
      .executeTakeFirst()
    if (!last || !OVERWRITING_STEPS.includes(last.steps[last.failed_position ?? -1] ?? '')) return

    const { backup, replacedVolumes } = v.parse(overwriteInput, last.input)
    await context.write((driver) => driver.backups.dropReplaced(context.machine, replacedVolumes))
    await followDisks(context, backup)
    await forgetLostSnapshots(context)
  },
}

async function followDisks(context: StepContext, backupUuid: string): Promise<void> {
  const present = await disksOf(context)
  if (present.includes(context.server.disks[0] ?? '')) return
  const backup = await context.services.db.query
    .selectFrom('backups')
    .select(['image', 'disks'])
    .where('uuid', '=', backupUuid)
    .executeTakeFirst()
  if (backup) await context.save({ image: backup.image && json(backup.image), disks: backup.disks })
}

async function forgetLostSnapshots(context: StepContext): Promise<void> {
  const { db } = context.services
  const recorded = await db.query
    .selectFrom('snapshots')
    .select(['uuid', 'name'])
    .where((is) => is.and({ server_id: context.server.id, state: 'ready' as const }))
    .execute()
  if (recorded.length === 0) return
  const present = await (await context.driver()).snapshots.list(context.machine)
  for (const lost of recorded.filter((snapshot) => !present.includes(nameOnNode(snapshot)))) {
    await context.commit(() => removeSnapshotRow(db, lost.uuid))
  }
}
