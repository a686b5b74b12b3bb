import { conflict } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import { startOperation } from '../../jobs/operations.ts'
import { LIMITS, noteRefusal } from '../../limits.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { assertHasMachine, serverFor } from '../servers/access.ts'
import { saveServer } from '../servers/store.ts'
import { requireNode, withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { deleteSnapshotJob, takeSnapshotJob } from './jobs.ts'
import { rollbackJob } from './rollback-job.ts'
import {
  addSnapshot,
  failedCount,
  type SnapshotRow,
  saveSnapshot,
  slotsUsed,
  snapshotOf,
} from './store.ts'

interface Address {
  server: string
  snapshot: string
}

export function requestSnapshot(
  services: Services,
  actor: Actor,
  serverId: string,
  name: string,
): Promise<SnapshotRow> {
  const { db } = services
  return withServer(services, actor, serverId, 'operate', async (server) => {
    assertHasMachine(server)
    const limit = server.snapshot_limit
    if (limit === 0) throw conflict('snapshot_limit', "This server's plan has no snapshots.")
    if (limit !== null && (await slotsUsed(db, server.id)) >= limit) {
      const message = `This server may have ${counted(limit, 'snapshot')}. Delete one to take another.`
      throw conflict('snapshot_limit', message)
    }
    // They take no slot, but each may have left something on the node.
    if ((await failedCount(db, server.id)) >= LIMITS['failed-snapshots']) {
      noteRefusal('failed-snapshots')
      throw conflict(
        'snapshot_limit',
        'This server has too many failed snapshots. Delete some first.',
      )
    }
    await requireNode(db, server)
    const snapshot = await addSnapshot(db, server.id, name)
    await startOperation(services, actor, server, takeSnapshotJob, { uuid: snapshot.uuid, name })
    const summary = `Asked for the snapshot “${name}” of the server`
    await record(db, actor, { event: 'snapshot.take', summary, server })
    return snapshot
  })
}

/** `wasRunning`: before an earlier attempt, which may have left it stopped. */
export async function requestRollback(
  services: Services,
  actor: Actor,
  address: Address,
  { wasRunning = false } = {},
): Promise<void> {
  const { db, drivers } = services
  const seen = await serverFor(db, actor, address.server, 'configure')
  await snapshotOf(db, seen.id, address.snapshot)
  await requireNode(db, seen)
  // The stored reading may be seconds old, and a guest can shut itself down.
  const { power } = await (await drivers.forNode(seen.node_id)).read(seen.vmid)

  await withServer(services, actor, address.server, 'configure', async (server) => {
    const { uuid, name, state } = await snapshotOf(db, server.id, address.snapshot)
    if (state !== 'ready') {
      throw conflict('snapshot_not_ready', 'Only a snapshot that is ready can be rolled back to.')
    }
    await startOperation(services, actor, server, rollbackJob, {
      uuid,
      name,
      start: wasRunning || power !== 'stopped',
      hadFailed: server.operation_status === 'restore_failed',
    })
    await saveServer(db, server.id, { operation_status: 'restoring_snapshot' })
    const summary = `Asked to roll back to the snapshot “${name}” of the server`
    await record(db, actor, { event: 'snapshot.roll_back', summary, server })
  })
}

/** A failed snapshot goes the same way, since half of it may be on the node. */
export function requestDeletion(services: Services, actor: Actor, address: Address): Promise<void> {
  const { db } = services
  return withServer(services, actor, address.server, 'operate', async (server) => {
    const { uuid, name, state } = await snapshotOf(db, server.id, address.snapshot)
    await requireNode(db, server)
    const wasReady = state === 'ready'
    await startOperation(services, actor, server, deleteSnapshotJob, { uuid, name, wasReady })
    await saveSnapshot(db, uuid, { state: 'deleting' })
    const summary = `Asked to delete the snapshot “${name}” of the server`
    await record(db, actor, { event: 'snapshot.delete', summary, server })
  })
}
