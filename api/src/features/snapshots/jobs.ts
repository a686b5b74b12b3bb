import * as v from 'valibot'
import type { Database } from '../../database/database.ts'
import type { Job } from '../../jobs/job.ts'
import { latestOperation } from '../../jobs/operations.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import { record } from '../activity/store.ts'
import type { ServerRow } from '../servers/store.ts'
import { removeSnapshotRow, saveSnapshot, snapshotOf } from './store.ts'

export const subject = v.object({ uuid: v.string(), name: v.string() })
export type Subject = v.InferOutput<typeof subject>

/** The customer's name is free text, which no hypervisor takes. */
export function nameOnNode({ uuid }: Subject): string {
  return `berth-${uuid.replaceAll('-', '')}`
}

export const takeSnapshotJob: Job<Subject> = {
  kind: 'snapshot',
  input: subject,
  steps: [{ name: 'take_snapshot', label: 'Taking the snapshot', run: take, undo: remove }],

  async onSuccess(db, server, { uuid, name }): Promise<void> {
    await saveSnapshot(db, uuid, { state: 'ready' })
    const summary = `Took the snapshot “${name}” of the server`
    await record(db, null, { event: 'snapshot.take', summary, server })
  },

  async onFailure(db, server, { uuid, name }): Promise<void> {
    await saveSnapshot(db, uuid, { state: 'failed', failure: await reasonOf(db, server) })
    const summary = `Could not take the snapshot “${name}” of the server`
    await record(db, null, { event: 'snapshot.take', summary, server, failed: true })
  },
}

export const deleteSnapshotJob: Job<Subject & { wasReady: boolean }> = {
  kind: 'snapshot_delete',
  input: v.object({ ...subject.entries, wasReady: v.boolean() }),
  steps: [
    { name: 'remove_snapshot', label: 'Deleting the snapshot', run: remove, undo: lookWhatIsLeft },
  ],

  async onSuccess(db, server, { uuid, name }): Promise<void> {
    await removeSnapshotRow(db, uuid)
    const summary = `Deleted the snapshot “${name}” of the server`
    await record(db, null, { event: 'snapshot.delete', summary, server })
  },

  async onFailure(db, server, { uuid, name, wasReady }): Promise<void> {
    const failure = `It could not be deleted. ${await reasonOf(db, server)}`
    const isWhole = wasReady && (await snapshotOf(db, server.id, uuid)).state === 'deleting'
    await saveSnapshot(db, uuid, { state: isWhole ? 'ready' : 'failed', failure })
    const summary = `Could not delete the snapshot “${name}” of the server`
    await record(db, null, { event: 'snapshot.delete', summary, server, failed: true })
  },
}

function take(context: StepContext, snapshot: Subject): Promise<void> {
  return context.runTask('take_snapshot', (driver) =>
    driver.snapshots.take(context.machine, nameOnNode(snapshot)),
  )
}

function remove(context: StepContext, snapshot: Subject): Promise<void> {
  return context.runTask('remove_snapshot', (driver) =>
    driver.snapshots.remove(context.machine, nameOnNode(snapshot)),
  )
}

/** A deletion that failed may have taken all or half of the snapshot, which is then not offered. */
async function lookWhatIsLeft(context: StepContext, snapshot: Subject): Promise<void> {
  const whole = await (await context.driver()).snapshots.list(context.machine)
  if (whole.includes(nameOnNode(snapshot))) return
  await context.commit(() => saveSnapshot(context.services.db, snapshot.uuid, { state: 'failed' }))
}

async function reasonOf(db: Database, { id }: ServerRow): Promise<string> {
  return (await latestOperation(db, id))?.failure ?? ''
}
