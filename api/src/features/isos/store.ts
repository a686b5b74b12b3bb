import type { Iso, IsoDownload, listIsos, Page, Parsed } from '@berth/contracts'
import { type Insertable, type Selectable, type SelectQueryBuilder, sql } from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { IsoTable } from '../../database/tables/isos.ts'
import type { Disc } from '../../drivers/media.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found, invalid, notFound } from '../../http/refusals.ts'

export type IsoRow = Selectable<IsoTable>
type CountedIso = IsoRow & { servers_count: number; download: IsoDownload | null }

export interface IsoKey {
  node: number
  iso: string
}

export function isosOf(db: Database, nodeId: number): SelectQueryBuilder<Tables, 'isos', IsoRow> {
  return db.query.selectFrom('isos').selectAll().where('node_id', '=', nodeId)
}

export function discOf({ storage, file_name }: IsoRow): Disc {
  return { storage, fileName: file_name }
}

const refuseViolations = onViolation({
  isos_file_taken: () => invalid('file_name', 'This file has been added already.'),
  isos_node: () => notFound('node'),
})

export function insertIso(db: Database, values: Insertable<IsoTable>): Promise<IsoRow> {
  const insert = db.query.insertInto('isos').values(values).returningAll()
  return insert.executeTakeFirstOrThrow().catch(refuseViolations)
}

export async function lockIso(db: Database, key: IsoKey): Promise<IsoRow> {
  const row = isosOf(db, key.node).where('uuid', '=', key.iso).forUpdate()
  return found(await row.executeTakeFirst(), 'ISO')
}

/** In the order of mounting. */
export async function mountedIsos(
  db: Database,
  { node_id, iso_ids }: { node_id: number; iso_ids: number[] },
): Promise<IsoRow[]> {
  if (iso_ids.length === 0) return []
  const rows = await isosOf(db, node_id).where('id', 'in', iso_ids).execute()
  return rows.sort((a, b) => iso_ids.indexOf(a.id) - iso_ids.indexOf(b.id))
}

export async function isoByKey(db: Database, key: IsoKey): Promise<Iso> {
  const row = await counted(db, key.node).where('uuid', '=', key.iso).executeTakeFirst()
  return presentIso(found(row, 'ISO'))
}

export async function isosPage(
  db: Database,
  nodeId: number,
  call: ListCall<Parsed<typeof listIsos, 'query'>>,
): Promise<Page<Iso>> {
  const { 'filter[*]': search, 'filter[name]': name } = call.query
  let rows = counted(db, nodeId)
  if (search) rows = rows.where(contains(search, 'name', 'file_name'))
  if (name) rows = rows.where(contains(name, 'name'))
  const page = await paginate(db, rows, call, {
    columns: { name: alphabetical('name'), size: sql.ref('size') },
    fallback: 'name',
    tieBreak: 'id',
  })
  return mapPage(page, presentIso)
}

function counted(db: Database, nodeId: number): SelectQueryBuilder<Tables, 'isos', CountedIso> {
  const mounts = sql<number>`(
    select count(*) from servers where node_id = isos.node_id and isos.id = any(iso_ids))`
  const download = sql<IsoDownload | null>`(
    select jsonb_build_object(
      'received', received,
      'is_stopping', failure is null and stop_reason is not null,
      'is_waiting_for_node', failure is null and unreachable_since is not null,
      'failure', failure,
      'detail', detail)
    from iso_downloads where iso_id = isos.id)`
  return isosOf(db, nodeId).select([mounts.as('servers_count'), download.as('download')])
}

function presentIso(row: CountedIso): Iso {
  return { ...row, created_at: row.created_at.toISOString() }
}
