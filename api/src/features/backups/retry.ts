import { conflict } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { serverFor } from '../servers/access.ts'
import { requireNode, withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { beginBackup, requestBackup } from './create.ts'
import type { BackupAddress } from './manage.ts'
import { rateLimitWait, tooManyBackups } from './rate-limit.ts'
import { obstacleToSchedule } from './scheduler.ts'
import { type BackupRow, backupOf } from './store.ts'

/** Makes a backup like one that failed. A schedule's stays the schedule's, which prunes it later. */
export async function retryBackup(
  services: Services,
  actor: Actor,
  address: BackupAddress,
): Promise<BackupRow> {
  const { db } = services
  const seen = await serverFor(db, actor, address.server, 'operate')
  const { name, mode, compression, locked, scheduled } = await backupOf(db, seen, address.backup)
  const order = { name, mode, compression_type: compression, is_locked: locked }
  if (!scheduled) return requestBackup(services, actor, address.server, order)

  return withServer(services, actor, address.server, 'operate', async (server) => {
    const obstacle = await obstacleToSchedule(db, server)
    if (obstacle) throw conflict('backup_skipped', obstacle)
    const waitMs = await rateLimitWait(db, server)
    if (waitMs > 0) throw tooManyBackups(waitMs)
    await requireNode(db, server)
    return beginBackup(services, actor, server, order, { scheduled })
  })
}
