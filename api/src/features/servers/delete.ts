import { conflict } from '../../http/refusals.ts'
import { startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { assertNoManualBackup } from '../backups/server-deletion.ts'
import { expectStray } from '../drift/findings.ts'
import { heldFor, releaseAddresses } from '../ipam/release.ts'
import type { Actor } from '../sessions/actor.ts'
import { emitServerEvent } from '../webhooks/events.ts'
import { serverFor } from './access.ts'
import { interruptOperation } from './interrupt.ts'
import { deleteJob } from './jobs/delete.ts'
import { removeServerRow, type ServerRow, saveServer } from './store.ts'

export function destroyServer(services: Services, actor: Actor, serverId: string): Promise<void> {
  const { db } = services
  return db.transaction(async () => {
    const server = await deletableServer(services, actor, serverId)
    if (server.operation_status === 'deleting') {
      throw conflict('deleting', `${server.name} is already being deleted.`)
    }
    await interruptOperation(db, server)
    await saveServer(db, server.id, { operation_status: 'deleting' })
    await startOperation(services, actor, server, deleteJob, {})
    await record(db, actor, {
      event: 'server.delete',
      summary: 'Asked to delete the server',
      server,
    })
  })
}

/** Drops the record without asking the node. The VM may live on, so its addresses stay out of use. */
export function forgetServer(services: Services, actor: Actor, serverId: string): Promise<void> {
  const { db } = services
  return db.transaction(async () => {
    const server = await deletableServer(services, actor, serverId)
    await releaseAddresses(db, server.id, `${heldFor(server.vmid)} once the server ${server.name}`)
    const summary = 'Kept the VM, but forgot the server'
    await record(db, actor, {
      event: 'server.forget',
      summary,
      server,
      changed: ['address', 'adoption'],
    })
    await expectStray(db, server, actor.user.name)
    await emitServerEvent(db, 'server.deleted', server, { vm_kept: true })
    await removeServerRow(db, server)
  })
}

async function deletableServer(
  { db }: Services,
  actor: Actor,
  serverId: string,
): Promise<ServerRow> {
  const server = await serverFor(db, actor, serverId, 'view', { lock: true })
  await assertNoManualBackup(db, server)
  if (server.operation_status?.startsWith('restoring')) {
    throw conflict(
      server.operation_status,
      `${server.name} is being restored. Delete it once that has ended.`,
    )
  }
  if (server.operation_status !== 'installing') return server
  throw conflict('installing', `${server.name} is being installed. Delete it once that has ended.`)
}
