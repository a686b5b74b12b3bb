import {
  type createIso,
  ISO_FILE_NAME,
  type Iso,
  type IsoFile,
  type Parsed,
  type updateIso,
} from '@berth/contracts'
import type { Insertable } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { IsoTable } from '../../database/tables/isos.ts'
import { invalid } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { nodeRow } from '../nodes/store.ts'
import { insertIso, type IsoKey, isoByKey, isosOf } from './store.ts'

/** Those that `registerIso` would take. */
export async function unregisteredFiles(
  { db, drivers }: Services,
  nodeId: number,
): Promise<IsoFile[]> {
  const { iso_storage: storage } = await nodeRow(db, nodeId)
  const discs = await (await drivers.forNode(nodeId)).media.listDiscs(storage)
  const added = new Set((await isosOf(db, nodeId).execute()).map((iso) => iso.file_name))
  return discs
    .filter(({ fileName }) => ISO_FILE_NAME.test(fileName) && !added.has(fileName))
    .sort((a, b) => a.fileName.localeCompare(b.fileName, 'en', { numeric: true }))
    .map(({ fileName, bytes }) => ({ file_name: fileName, size: bytes }))
}

/** Asks the node now, so that a wrong file name fails this form and not a customer's mount. */
export async function registerIso(
  { db, drivers }: Services,
  author: Author,
  nodeId: number,
  { name, file_name, hidden }: Parsed<typeof createIso, 'body'>,
): Promise<Iso> {
  const { iso_storage: storage } = await nodeRow(db, nodeId)
  const discs = await (await drivers.forNode(nodeId)).media.listDiscs(storage)
  const disc = discs.find(({ fileName }) => fileName === file_name)
  if (!disc) {
    const names = discs.map(({ fileName }) => fileName).toSorted()
    const held = listed(names.map((name) => ({ name })))
    throw invalid(
      'file_name',
      `Storage "${storage}" has no such file. It holds ${held === '' ? 'no ISOs' : held}.`,
    )
  }
  return addFoundIso(db, author, {
    name,
    file_name,
    hidden,
    node_id: nodeId,
    storage,
    size: disc.bytes,
  })
}

export function addFoundIso(
  db: Database,
  author: Author,
  values: Insertable<IsoTable>,
): Promise<Iso> {
  return db.transaction(async () => {
    const { uuid } = await insertIso(db, values)
    const summary = `Added the ISO ${values.name}`
    await record(db, author, { event: 'iso.create', summary, changed: ['iso'] })
    return isoByKey(db, { node: values.node_id, iso: uuid })
  })
}

export function changeIso(
  db: Database,
  author: Author,
  key: IsoKey,
  fields: Parsed<typeof updateIso, 'body'>,
): Promise<Iso> {
  return db.transaction(async () => {
    await db.query
      .updateTable('isos')
      .set(fields)
      .where((is) => is.and({ node_id: key.node, uuid: key.iso }))
      .execute()
    const iso = await isoByKey(db, key)
    const summary = `Changed the ISO ${iso.name}`
    await record(db, author, { event: 'iso.update', summary, changed: ['iso'] })
    return iso
  })
}
