import { conflict } from '../../http/refusals.ts'
import { startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { assertHasMachine, serverFor } from '../servers/access.ts'
import { MUST_BE_STOPPED } from '../servers/jobs/restoring.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { saveServer } from '../servers/store.ts'
import { requireNode, withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { ARCHIVE_GONE, restoreJob } from './jobs/restore.ts'
import { assertEnded, type BackupAddress } from './manage.ts'
import { archiveOf, backupOf } from './store.ts'

export async function requestRestore(
  services: Services,
  actor: Actor,
  address: BackupAddress,
  start: boolean,
): Promise<void> {
  const { db } = services
  const { replacedVolumes } = await checkRestorable(services, actor, address)
  await withServer(services, actor, address.server, 'configure', async (server) => {
    const { uuid, name } = await backupOf(db, server, address.backup)
    const hadFailed = server.operation_status === 'restore_failed'
    const input = { backup: uuid, name, start, hadFailed, replacedVolumes }
    await startOperation(services, actor, server, restoreJob, input)
    await saveServer(db, server.id, { operation_status: 'restoring_backup' })
    const summary = `Asked to restore the backup “${name}” to the server`
    await record(db, actor, { event: 'backup.restore', summary, server })
  })
}

/** The job looks again. Asking now spares the server a failed status for what is only a refusal. */
async function checkRestorable(
  services: Services,
  actor: Actor,
  address: BackupAddress,
): Promise<{ replacedVolumes: string[] }> {
  const { db, drivers, installation } = services
  const server = await serverFor(db, actor, address.server, 'configure')
  const backup = await backupOf(db, server, address.backup)
  assertHasMachine(server)
  assertEnded(backup)
  if (backup.state === 'failed') {
    throw conflict('backup_failed', `“${backup.name}” failed, so it cannot be restored.`)
  }
  await requireNode(db, server)
  const driver = await drivers.forNode(server.node_id)
  const [{ power }, archive, replacedVolumes] = await Promise.all([
    driver.read(server.vmid),
    driver.backups.find(archiveOf(services, server, backup)),
    driver.backups.volumes(machineOf(installation, server)),
  ])
  if (!archive) throw conflict('archive_gone', ARCHIVE_GONE)
  if (power !== 'stopped') throw conflict('server_running', MUST_BE_STOPPED)
  return { replacedVolumes }
}
