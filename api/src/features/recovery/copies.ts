/** A server's backups and snapshots, as its node has them now. */

import type { UpdateObject } from 'kysely'
import type { Tables } from '../../database/tables/index.ts'
import type { Archive } from '../../drivers/backups.ts'
import { type BackupRow, backupsOf, saveBackup } from '../backups/store.ts'
import { nameOnNode } from '../snapshots/jobs.ts'
import { saveSnapshot } from '../snapshots/store.ts'
import type { Case, SightedCase } from './catch-up.ts'
import type { Look } from './look.ts'

const REMOVED = 'It was removed after the backup from which the panel was restored.'
const SNAPSHOT_ON_NODE = /^berth-([\da-f]{8})([\da-f]{4})([\da-f]{4})([\da-f]{4})([\da-f]{12})$/

export async function followArchives(
  { db, server, will }: Case,
  archives: Look['archives'],
): Promise<void> {
  for (const backup of await backupsOf(db, server).orderBy('id').execute()) {
    const archive = archives.get(backup.id)
    const news = archive === undefined ? null : newsOf(backup, archive)
    if (!news) continue
    await saveBackup(db, backup.uuid, news.changes)
    will(news.effect)
  }
}

function newsOf(
  { name, state, locked }: BackupRow,
  archive: Archive | null,
): { changes: UpdateObject<Tables, 'backups'>; effect: string } | null {
  if (archive === null) {
    if (state !== 'succeeded') return null
    const changes = { state: 'failed' as const, failure: REMOVED }
    return { changes, effect: `Mark the backup “${name}” as gone.` }
  }
  // One that was locked since would otherwise be pruned by its schedule.
  const changes = { locked: locked || archive.isProtected, size: archive.bytes }
  if (state === 'failed') {
    const effect = `Record that the backup “${name}” was finished.`
    return { changes: { ...changes, state: 'succeeded', failure: null }, effect }
  }
  return changes.locked === locked ? null : { changes, effect: `Lock the backup “${name}”.` }
}

export async function followSnapshots({ db, server, sighting, will }: SightedCase): Promise<void> {
  if (sighting.snapshots === null) return
  const unknown = new Set(sighting.snapshots)
  const rows = db.query.selectFrom('snapshots').selectAll().where('server_id', '=', server.id)
  for (const snapshot of await rows.orderBy('id').execute()) {
    const isThere = unknown.delete(nameOnNode(snapshot))
    if (isThere === (snapshot.state === 'ready')) continue
    if (isThere) {
      await saveSnapshot(db, snapshot.uuid, { state: 'ready', failure: null })
      will(`Record that the snapshot “${snapshot.name}” is there.`)
    } else {
      await saveSnapshot(db, snapshot.uuid, { state: 'failed', failure: REMOVED })
      will(`Mark the snapshot “${snapshot.name}” as gone.`)
    }
  }

  // Unlisted, it would fill the storage for good, and stand in the way of a rollback.
  for (const onNode of [...unknown].toSorted()) {
    const uuid = SNAPSHOT_ON_NODE.exec(onNode)?.slice(1).join('-')
    if (!uuid) continue
    const name = `recovered-${uuid.slice(0, 8)}`
    await db.query
      .insertInto('snapshots')
      .values({ uuid, name, server_id: server.id, state: 'ready' })
      .onConflict((conflict) => conflict.doNothing())
      .execute()
    will(`List a newer snapshot as “${name}”.`)
  }
}
