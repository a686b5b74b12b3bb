/** What an admin asks for. The follower does the work on the node. */

import {
  algorithmOf,
  type createIso,
  type Iso,
  isoNameIn,
  type Parsed,
  REQUIRED,
  type RemoteFile,
  storableIsoName,
} from '@berth/contracts'
import { type Database, NOW } from '../../database/database.ts'
import { hasFault } from '../../drivers/driver.ts'
import { conflict, found, invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { lockNode, nodeRow } from '../nodes/store.ts'
import { insertIso, type IsoKey, isoByKey, isosOf, lockIso } from './store.ts'

const MOST_DOWNLOADS_AT_ONCE = 5

type NewIso = Parsed<typeof createIso, 'body'>

export async function probeLink(
  { db, drivers }: Services,
  nodeId: number,
  link: string,
): Promise<RemoteFile> {
  const driver = await drivers.forNode((await nodeRow(db, nodeId)).id)
  const file = await driver.downloads.probe(link).catch((error: unknown) => {
    if (!hasFault(error, 'refused')) throw error
    throw invalid('link', `The node cannot fetch this link. ${error.message}`)
  })
  return {
    file_name: file.fileName?.toLowerCase().endsWith('.iso')
      ? storableIsoName(file.fileName)
      : isoNameIn(link),
    size: file.bytes,
    mime_type: file.mediaType,
  }
}

export async function startDownload(
  { db, drivers, installation }: Services,
  author: Author,
  nodeId: number,
  fields: NewIso,
): Promise<Iso> {
  const { link, checksum, name, hidden } = fields
  const { iso_storage: storage } = await nodeRow(db, nodeId)
  if (link === null) throw invalid('link', REQUIRED)
  checkAlgorithm(fields)
  const file_name = storableIsoName(fields.file_name)
  const discs = await (await drivers.forNode(nodeId)).media.listDiscs(storage)
  if (discs.some(({ fileName }) => fileName === file_name)) {
    throw invalid('file_name', `Storage "${storage}" has a file of this name already.`)
  }
  // A login or a signed query is a secret.
  const { origin, pathname, host } = new URL(link)
  const source = `${origin}${pathname}`
  return db.transaction(async () => {
    await requireFreeSlot(db, nodeId)
    const file = { node_id: nodeId, storage, file_name, size: 0, source }
    const { id, uuid } = await insertIso(db, { ...file, name, hidden, state: 'downloading' })
    await db.query
      .insertInto('iso_downloads')
      .values({ iso_id: id, sealed_link: installation.vault.seal(link), checksum })
      .execute()
    const summary = `Started downloading the ISO ${name} from ${host}`
    await record(db, author, { event: 'iso.download', summary, changed: ['iso'] })
    return isoByKey(db, { node: nodeId, iso: uuid })
  })
}

export function retryDownload(db: Database, author: Author, key: IsoKey): Promise<Iso> {
  return db.transaction(async () => {
    await requireFreeSlot(db, key.node)
    const { id, name, state } = await lockIso(db, key)
    if (state !== 'failed') throw conflict('not_failed', `${name} has no failed download to retry.`)
    await db.query.updateTable('isos').set({ state: 'downloading' }).where('id', '=', id).execute()
    const afresh = { failure: null, detail: null, stop_reason: null, unreachable_since: null }
    await db.query
      .updateTable('iso_downloads')
      .set({ ...afresh, started_at: NOW, due_at: NOW })
      .where('iso_id', '=', id)
      .execute()
    const summary = `Retried the download of the ISO ${name}`
    await record(db, author, { event: 'iso.download', summary, changed: ['iso'] })
    return isoByKey(db, key)
  })
}

/** It stays `downloading` until its task has ended, and a file that was whole by then is kept. */
export function cancelDownload(db: Database, author: Author, key: IsoKey): Promise<Iso> {
  return db.transaction(async () => {
    const { id, name, state } = await lockIso(db, key)
    if (state !== 'downloading') throw conflict('not_downloading', `${name} is not downloading.`)
    await db.query
      .updateTable('iso_downloads')
      .set({ stop_reason: 'cancelled' })
      .where('iso_id', '=', id)
      .execute()
    const summary = `Cancelled the download of the ISO ${name}`
    await record(db, author, { event: 'iso.download_cancel', summary, changed: ['iso'] })
    return isoByKey(db, key)
  })
}

/** The checksum's length settles the algorithm, so one that is named can only contradict it. */
function checkAlgorithm({ checksum, checksum_algorithm: named }: NewIso): void {
  if (checksum === null || named === null || algorithmOf(checksum) === named) return
  throw invalid('checksum', `This has the length of ${algorithmOf(checksum)}, not of ${named}.`)
}

async function requireFreeSlot(db: Database, nodeId: number): Promise<void> {
  const node = found(await lockNode(db, nodeId), 'node')
  const running = await isosOf(db, nodeId).where('state', '=', 'downloading').execute()
  if (running.length < MOST_DOWNLOADS_AT_ONCE) return
  throw conflict(
    'too_many_downloads',
    `${node.name} downloads at most ${MOST_DOWNLOADS_AT_ONCE} ISOs at once. Wait for one to end.`,
  )
}
