import { type createBackup, type Parsed, usualCompression, whyNot } from '@berth/contracts'
import { json } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import { startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import type { Author } from '../activity/store.ts'
import { nodeRow } from '../nodes/store.ts'
import { assertHasMachine } from '../servers/access.ts'
import type { ServerRow } from '../servers/store.ts'
import { requireNode, withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { backupJob } from './jobs/backup.ts'
import { rateLimitWait, tooManyBackups } from './rate-limit.ts'
import { type BackupRow, NO_BACKUPS_INCLUDED, recordBackupChange, slotsUsed } from './store.ts'

type Order = Parsed<typeof createBackup, 'body'>

export function requestBackup(
  services: Services,
  actor: Actor,
  serverId: string,
  order: Order,
): Promise<BackupRow> {
  const { db } = services
  return withServer(services, actor, serverId, 'operate', async (server) => {
    assertHasMachine(server)
    const limit = server.backup_limit
    if (limit === 0) throw conflict('backup_limit', NO_BACKUPS_INCLUDED)
    if (limit !== null && (await slotsUsed(db, server)) >= limit) {
      const message = `This server may keep ${counted(limit, 'backup')}. Delete one to make room.`
      throw conflict('backup_limit', message)
    }
    const waitMs = await rateLimitWait(db, server)
    if (waitMs > 0) throw tooManyBackups(waitMs)
    await requireNode(db, server)
    return beginBackup(services, actor, server, order)
  })
}

/** Call it with the server locked. Without an author, it is the schedule's. */
export async function beginBackup(
  services: Services,
  author: Author,
  server: ServerRow,
  { name, mode, compression_type, is_locked }: Order,
  { scheduled = author === null } = {},
): Promise<BackupRow> {
  const { db } = services
  const node = await nodeRow(db, server.node_id)
  const compression = compression_type ?? usualCompression(node)
  const noMode = whyNot(node, `backup_mode.${mode}`)
  if (noMode) throw invalid('mode', noMode)
  const noCompression = whyNot(node, `backup_compression.${compression}`)
  if (noCompression) throw invalid('compression_type', noCompression)

  const backup = await db.query
    .insertInto('backups')
    .values({
      server_id: server.id,
      node_id: server.node_id,
      storage: node.backup_storage,
      vmid: server.vmid,
      image: server.image && json(server.image),
      disks: server.disks,
      name,
      mode,
      compression,
      locked: is_locked,
      scheduled,
    })
    .returningAll()
    .executeTakeFirstOrThrow()
  await startOperation(services, author, server, backupJob, { backup: backup.uuid })
  const summary = `Started the backup “${name}” of the server`
  await recordBackupChange(db, author, { event: 'backup.create', summary, server })
  return backup
}
