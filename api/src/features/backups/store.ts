import type { Backup } from '@berth/contracts'
import { type Selectable, type SelectQueryBuilder, sql, type UpdateObject } from 'kysely'
import type { BackupTable } from '../../database/tables/backups.ts'
import { type Database, NOW } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { ArchiveRef } from '../../drivers/backups.ts'
import { found } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, type Happening, record } from '../activity/store.ts'
import { announce, serverChange } from '../events/changes.ts'
import { machineOf } from '../servers/machine-ref.ts'
import type { ServerRow } from '../servers/store.ts'

export const NO_BACKUPS_INCLUDED =
  'Backups are not included with this server. Ask your provider to add them.'

export type BackupRow = Selectable<BackupTable>
type BackupQuery = SelectQueryBuilder<Tables, 'backups', BackupRow>

/** Those that have not been deleted. */
export function backupsOf(db: Database, server: ServerRow): BackupQuery {
  return db.query
    .selectFrom('backups')
    .selectAll()
    .where('server_id', '=', server.id)
    .where('deleted_at', 'is', null)
}

export async function backupOf(db: Database, server: ServerRow, uuid: string): Promise<BackupRow> {
  return found(await backupsOf(db, server).where('uuid', '=', uuid).executeTakeFirst(), 'backup')
}

export function saveBackup(
  db: Database,
  uuid: string,
  changes: UpdateObject<Tables, 'backups'>,
): Promise<BackupRow> {
  return db.query
    .updateTable('backups')
    .set(changes)
    .where('uuid', '=', uuid)
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** It is out of sight and frees its slot at once. The sweeper removes its archive. */
export async function discardBackup(db: Database, { uuid }: BackupRow): Promise<void> {
  await saveBackup(db, uuid, { deleted_at: NOW, sweep_at: NOW })
}

/** For a node that is being removed. These stayed on it when their servers moved away. */
export async function forgetDiscardedBackups(db: Database, nodeId: number): Promise<void> {
  await db.query
    .deleteFrom('backups')
    .where('node_id', '=', nodeId)
    .where((is) => is('deleted_at', 'is not', null).or('state', '=', 'failed'))
    .execute()
}

export async function slotsUsed(db: Database, server: ServerRow): Promise<number> {
  const { count } = await backupsOf(db, server)
    .where('state', '!=', 'failed')
    .clearSelect()
    .select(sql<number>`count(*)`.as('count'))
    .executeTakeFirstOrThrow()
  return count
}

export function archiveOf(
  { installation }: Pick<Services, 'installation'>,
  server: Pick<ServerRow, 'uuid'>,
  { uuid, storage, vmid }: BackupRow,
): ArchiveRef {
  return { id: uuid, storage, marker: machineOf(installation, { uuid: server.uuid, vmid }).marker }
}

/** As `record`, and has the owner's open pages refetch the server's backups. */
export async function recordBackupChange(
  db: Database,
  author: Author,
  happening: Happening & { server: ServerRow },
): Promise<void> {
  await record(db, author, happening)
  await announce(db, serverChange(happening.server, 'backup'))
}

export function presentBackup(row: BackupRow): Backup {
  return {
    ...row,
    compression_type: row.compression,
    is_locked: row.locked,
    is_scheduled: row.scheduled,
    created_at: row.created_at.toISOString(),
    completed_at: row.completed_at?.toISOString() ?? null,
  }
}
