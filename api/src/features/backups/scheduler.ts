import { type SelectQueryBuilder, sql, type UpdateObject } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { Services } from '../../services.ts'
import { lockServer, type ServerRow } from '../servers/store.ts'
import { beginBackup } from './create.ts'
import { localTime, nextRunAfter } from './next-run.ts'
import { rateLimitWait } from './rate-limit.ts'
import { prunableBackups } from './retention.ts'
import type { ScheduleRow } from './schedule.ts'
import { recordBackupChange, slotsUsed } from './store.ts'

const SCHEDULES_AT_ONCE = 200

/** Safe in many processes at once: a run and its schedule's next time commit together. */
export async function runDueSchedules(services: Services): Promise<void> {
  const due = dueSchedules(services.db).orderBy('next_run_at').limit(SCHEDULES_AT_ONCE)
  for (const { server_id: serverId } of await due.execute()) {
    await services.db
      .transaction(() => runSchedule(services, serverId))
      .catch((err: unknown) => services.log.error({ err, serverId }, 'a schedule failed to run'))
  }
}

/** A usable server that is only busy stays due, and gets its backup afterwards. */
function dueSchedules(db: Database): SelectQueryBuilder<Tables, 'backup_schedules', ScheduleRow> {
  return db.query
    .selectFrom('backup_schedules')
    .selectAll()
    .where('next_run_at', '<=', NOW)
    .where(sql<boolean>`not exists (
      select from operations join servers on servers.id = operations.server_id
      where servers.id = backup_schedules.server_id and finished_at is null and status is null)`)
}

async function runSchedule(services: Services, serverId: number): Promise<void> {
  const { db } = services
  const server = await lockServer(db, serverId)
  const schedule = await dueSchedules(db).where('server_id', '=', serverId).executeTakeFirst()
  if (!server || !schedule) return

  // Counted from now, so that downtime is caught up with once; and this clock may lag the database's.
  const now = new Date(Math.max(Date.now(), schedule.next_run_at.getTime()))
  const next_run_at = nextRunAfter(now, schedule)
  const obstacle = await obstacleToSchedule(db, server)
  if (obstacle) {
    await reschedule(db, server, { next_run_at, skipped_at: NOW, skipped_because: obstacle })
    const summary = 'Skipped a scheduled backup of the server'
    return recordBackupChange(db, null, { event: 'backup.skip', summary, server, failed: true })
  }
  const waitMs = await rateLimitWait(db, server)
  if (waitMs > 0) return reschedule(db, server, { next_run_at: fromNow(waitMs) })

  await reschedule(db, server, { next_run_at, skipped_at: null, skipped_because: null })
  await beginBackup(services, null, server, {
    name: `Scheduled ${localTime(now, schedule.time_zone)}`,
    mode: 'snapshot',
    is_locked: false,
  })
}

/** After a failed restore too: a backup of a broken disk would push out a good one. */
export async function obstacleToSchedule(db: Database, server: ServerRow): Promise<string | null> {
  if (server.suspended_at !== null) return 'The server was suspended.'
  if (server.status?.endsWith('_failed')) return 'The server was in a failed state.'
  if (server.status !== null) return 'The server was being installed, restored or deleted.'
  if (server.machine !== 'made') return 'The server had no system.'

  const limit = server.backup_limit ?? Infinity
  const used = await slotsUsed(db, server)
  if (limit === 0) return 'Backups are not included with this server.'
  if (used > limit) return 'The server had more backups than its limit allows. Delete some.'
  if (used < limit || (await prunableBackups(db, server)).length > 0) return null
  return 'Every slot held a locked or manual backup, which a schedule never deletes. Free a slot.'
}

async function reschedule(
  db: Database,
  server: ServerRow,
  changes: UpdateObject<Tables, 'backup_schedules'>,
): Promise<void> {
  await db.query
    .updateTable('backup_schedules')
    .set(changes)
    .where('server_id', '=', server.id)
    .execute()
}
