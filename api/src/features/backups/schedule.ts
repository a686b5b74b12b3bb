import type { BackupSchedule, Parsed, setBackupSchedule } from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { BackupScheduleTable } from '../../database/tables/backups.ts'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { serverFor } from '../servers/access.ts'
import type { ServerRow } from '../servers/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { nextRunAfter } from './next-run.ts'
import { NO_BACKUPS_INCLUDED, recordBackupChange } from './store.ts'

export type ScheduleRow = Selectable<BackupScheduleTable>

export function scheduleOf(db: Database, server: ServerRow): Promise<ScheduleRow | undefined> {
  return db.query
    .selectFrom('backup_schedules')
    .selectAll()
    .where('server_id', '=', server.id)
    .executeTakeFirst()
}

export function saveSchedule(
  db: Database,
  actor: Actor,
  serverId: string,
  { frequency, weekday, time, time_zone, keep }: Parsed<typeof setBackupSchedule, 'body'>,
): Promise<ScheduleRow> {
  return db.transaction(async () => {
    const server = await serverFor(db, actor, serverId, 'operate', { lock: true })
    const limit = server.backup_limit
    if (limit === 0) throw conflict('backup_limit', NO_BACKUPS_INCLUDED)
    if (limit !== null && keep > limit) {
      throw invalid('keep', `Must be at most ${limit}, this server's backup limit.`)
    }
    if (frequency === 'weekly' && weekday === null) throw invalid('weekday', 'Choose a day.')

    const recurrence = { weekday: frequency === 'weekly' ? weekday : null, time, time_zone }
    const next_run_at = nextRunAfter(new Date(), recurrence)
    const values = { ...recurrence, keep, next_run_at, skipped_at: null, skipped_because: null }
    const summary = `Scheduled ${frequency} backups of the server`
    await recordBackupChange(db, actor, { event: 'backup.schedule', summary, server })
    return db.query
      .insertInto('backup_schedules')
      .values({ server_id: server.id, ...values })
      .onConflict((existing) => existing.column('server_id').doUpdateSet(values))
      .returningAll()
      .executeTakeFirstOrThrow()
  })
}

export function removeSchedule(db: Database, actor: Actor, serverId: string): Promise<void> {
  return db.transaction(async () => {
    const server = await serverFor(db, actor, serverId, 'operate', { lock: true })
    if (!(await scheduleOf(db, server))) return
    await db.query.deleteFrom('backup_schedules').where('server_id', '=', server.id).execute()
    const summary = 'Turned off scheduled backups of the server'
    await recordBackupChange(db, actor, { event: 'backup.schedule', summary, server })
  })
}

export function presentSchedule(row: ScheduleRow): BackupSchedule {
  return {
    ...row,
    frequency: row.weekday === null ? 'daily' : 'weekly',
    next_run_at: row.next_run_at.toISOString(),
    skipped: row.skipped_at && {
      at: row.skipped_at.toISOString(),
      reason: row.skipped_because ?? '',
    },
  }
}
