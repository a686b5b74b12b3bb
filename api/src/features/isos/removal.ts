import { sql } from 'kysely'
import { type Database, fromNow, json } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { discOf, type IsoKey, type IsoRow, lockIso } from './store.ts'

/** A failed download has no file: one of its name on the node is someone else's, and stays. */
export async function removeIso(
  services: Services,
  author: Author,
  key: IsoKey,
  { withFile }: { withFile: boolean },
): Promise<void> {
  const { db } = services
  const hadFile = withFile && (await removeFile(services, key))
  await db.transaction(async () => {
    const iso = await lockUnused(db, key)
    await db.query.deleteFrom('isos').where('id', '=', iso.id).execute()
    const summary = `Deleted the ISO ${iso.name}${hadFile ? ` and its file ${iso.file_name}` : ''}`
    await record(db, author, { event: 'iso.delete', summary, changed: ['iso'] })
  })
}

/** Nobody can mount it while the node is asked. That lapses by itself if this process dies. */
async function removeFile({ db, drivers, timing }: Services, key: IsoKey): Promise<boolean> {
  const iso = await db.transaction(async () => {
    const row = await lockUnused(db, key)
    if (row.state !== 'ready') return null
    await refuseWhileMountedNextDoor(db, row)
    await withdraw(db, row, 3 * timing.nodeRequest)
    return row
  })
  if (!iso) return false
  try {
    await (await drivers.forNode(iso.node_id)).downloads.remove(discOf(iso))
    return true
  } catch (error) {
    await withdraw(db, iso, null)
    throw error
  }
}

async function withdraw(db: Database, { id }: IsoRow, forMs: number | null): Promise<void> {
  const withdrawn_until = forMs === null ? null : fromNow(forMs)
  await db.query.updateTable('isos').set({ withdrawn_until }).where('id', '=', id).execute()
}

/** Once the row is locked, any mount that held it has become an operation. */
async function lockUnused(db: Database, key: IsoKey): Promise<IsoRow> {
  const iso = await lockIso(db, key)
  if (iso.state === 'downloading') {
    throw conflict('in_use', `${iso.name} is still downloading. Cancel that first.`)
  }
  const isMounting = sql<boolean>`exists (
    select from operations where server_id = servers.id and finished_at is null
      and input @> ${json({ changes: { iso_ids: [iso.id] } })})`
  const servers = await db.query
    .selectFrom('servers')
    .select('name')
    .where('node_id', '=', iso.node_id)
    .where(sql<boolean>`(${iso.id} = any(iso_ids) or ${isMounting})`)
    .orderBy('name')
    .execute()
  if (servers.length === 0) return iso
  throw conflict('in_use', `${iso.name} is mounted on ${listed(servers)}. Unmount it first.`)
}

/** The nodes of a cluster may share the storage, and a VM does not start without its disc. */
async function refuseWhileMountedNextDoor(db: Database, iso: IsoRow): Promise<void> {
  const cluster = db.query.selectFrom('nodes').select('cluster_id').where('id', '=', iso.node_id)
  const servers = await db.query
    .selectFrom('servers')
    .innerJoin('isos', (join) => join.on(sql<boolean>`isos.id = any(iso_ids)`))
    .select('servers.name')
    .where('servers.cluster_id', '=', cluster)
    .where('isos.storage', '=', iso.storage)
    .where('isos.file_name', '=', iso.file_name)
    .orderBy('servers.name')
    .execute()
  if (servers.length === 0) return
  throw conflict(
    'in_use',
    `${iso.file_name} is mounted on ${listed(servers)}, whose node may share this storage. Keep the file, or unmount it first.`,
  )
}
