import type { listSnapshots, Page, Parsed, Snapshot } from '@berth/contracts'
import { type Selectable, sql, type UpdateObject } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'

export type SnapshotRow = Selectable<Tables['snapshots']>

export function presentSnapshot(row: SnapshotRow): Snapshot {
  return { ...row, created_at: row.created_at.toISOString() }
}

export async function snapshotsPage(
  db: Database,
  serverId: number,
  call: ListCall<Parsed<typeof listSnapshots, 'query'>>,
): Promise<Page<Snapshot>> {
  const search = call.query['filter[*]']
  let rows = db.query.selectFrom('snapshots').selectAll().where('server_id', '=', serverId)
  if (search !== null) rows = rows.where(contains(search, 'name'))
  const page = await paginate(db, rows, call, {
    columns: { name: alphabetical('name'), created_at: sql.ref('created_at') },
    fallback: '-created_at',
    tieBreak: 'id',
  })
  return mapPage(page, presentSnapshot)
}

export async function slotsUsed(db: Database, serverId: number): Promise<number> {
  const { used } = await db.query
    .selectFrom('snapshots')
    .select(({ fn }) => fn.countAll<number>().as('used'))
    .where('server_id', '=', serverId)
    .where('state', '!=', 'failed')
    .executeTakeFirstOrThrow()
  return used
}

export async function failedCount(db: Database, serverId: number): Promise<number> {
  const { failed } = await db.query
    .selectFrom('snapshots')
    .select(({ fn }) => fn.countAll<number>().as('failed'))
    .where((is) => is.and({ server_id: serverId, state: 'failed' }))
    .executeTakeFirstOrThrow()
  return failed
}

export async function snapshotOf(
  db: Database,
  serverId: number,
  uuid: string,
): Promise<SnapshotRow> {
  const row = db.query
    .selectFrom('snapshots')
    .selectAll()
    .where((is) => is.and({ server_id: serverId, uuid }))
  return found(await row.executeTakeFirst(), 'snapshot')
}

export function addSnapshot(db: Database, serverId: number, name: string): Promise<SnapshotRow> {
  return db.query
    .insertInto('snapshots')
    .values({ server_id: serverId, name })
    .returningAll()
    .executeTakeFirstOrThrow()
}

export async function saveSnapshot(
  db: Database,
  uuid: string,
  changes: UpdateObject<Tables, 'snapshots'>,
): Promise<void> {
  await db.query.updateTable('snapshots').set(changes).where('uuid', '=', uuid).execute()
}

export async function removeSnapshotRow(db: Database, uuid: string): Promise<void> {
  await db.query.deleteFrom('snapshots').where('uuid', '=', uuid).execute()
}

/** For whatever replaces a server's disk: its snapshots go with it. */
export async function forgetSnapshots(db: Database, server: { id: number }): Promise<void> {
  await db.query.deleteFrom('snapshots').where('server_id', '=', server.id).execute()
}
