/** The part that backups play when their server is deleted. */

import type { Database } from '../../database/database.ts'
import { RemovalUnderWay } from '../../drivers/backups.ts'
import { hasFault } from '../../drivers/driver.ts'
import { conflict } from '../../http/refusals.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import type { ServerRow } from '../servers/store.ts'
import { archiveOf, backupsOf, discardBackup, saveBackup } from './store.ts'

/** A scheduled one gives way instead. */
export async function assertNoManualBackup(db: Database, server: ServerRow): Promise<void> {
  const running = await backupsOf(db, server)
    .where((is) => is.and({ state: 'running' as const, scheduled: false }))
    .executeTakeFirst()
  if (!running) return
  throw conflict(
    'backup_running',
    `The backup “${running.name}” of ${server.name} is running. Wait for it, or cancel it.`,
  )
}

/** Locked ones too. Each row goes with its archive, so a repeat carries on where this stopped. */
export async function removeAllBackups(context: StepContext): Promise<void> {
  const { services, server } = context
  const { db, drivers } = services
  const withArchives = await db.query
    .selectFrom('backups')
    .selectAll()
    .where('server_id', '=', server.id)
    .where((is) =>
      is('sweep_at', 'is not', null).or(
        is('state', '=', 'succeeded').and('deleted_at', 'is', null),
      ),
    )
    .execute()
  for (const backup of withArchives) {
    const driver = await drivers.forNode(backup.node_id)
    try {
      await context.write(() => driver.backups.remove(archiveOf(services, server, backup)))
    } catch (error) {
      // The archive may go by itself now, so a deletion that is cancelled must not offer it again.
      if (error instanceof RemovalUnderWay || hasFault(error, 'outcome_unknown')) {
        await context.commit(async () => {
          await discardBackup(db, await saveBackup(db, backup.uuid, { locked: false }))
        })
      }
      throw error
    }
    await db.query.deleteFrom('backups').where('id', '=', backup.id).execute()
  }
}
