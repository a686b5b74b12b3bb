import { randomBytes } from 'node:crypto'
import type { Coterm, createCoterm, Parsed, RevealedCoterm, updateCoterm } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { requireFeature } from '../nodes/limitations.ts'
import { cotermById, lockCoterm, lockCotermForEdit } from './store.ts'

export function addCoterm(
  { db, installation }: Services,
  author: Author,
  { node_ids, ...fields }: Parsed<typeof createCoterm, 'body'>,
): Promise<RevealedCoterm> {
  const { token_id, token } = newCredentials()
  return db.transaction(async () => {
    const { id } = await db.query
      .insertInto('coterms')
      .values({ ...fields, token_id, sealed_token: installation.vault.seal(token) })
      .returning('id')
      .executeTakeFirstOrThrow()
    if (node_ids) await attachOnly(db, id, node_ids)
    const summary = `Created the coterm ${fields.name}`
    await record(db, author, { event: 'coterm.create', summary, changed: ['coterm', 'node'] })
    return { ...(await cotermById(db, id)), token_id, token }
  })
}

export function changeCoterm(
  db: Database,
  author: Author,
  id: number,
  { node_ids, ...fields }: Partial<Parsed<typeof updateCoterm, 'body'>>,
): Promise<Coterm> {
  return db.transaction(async () => {
    const saved = await lockCotermForEdit(db, id)
    const name = fields.name ?? saved.name
    await db.query
      .updateTable('coterms')
      .set({ ...fields, name })
      .where('id', '=', id)
      .execute()
    if (node_ids) await attachOnly(db, id, node_ids)
    const summary = `Changed the coterm ${name}`
    await record(db, author, { event: 'coterm.update', summary, changed: ['coterm', 'node'] })
    return cotermById(db, id)
  })
}

export function resetToken(
  { db, installation }: Services,
  author: Author,
  id: number,
): Promise<RevealedCoterm> {
  const { token_id, token } = newCredentials()
  const sealed_token = installation.vault.seal(token)
  return db.transaction(async () => {
    const { name } = await lockCoterm(db, id)
    await db.query
      .updateTable('coterms')
      .set({ token_id, sealed_token, is_online: false, last_seen_at: null })
      .where('id', '=', id)
      .execute()
    const summary = `Regenerated the token of the coterm ${name}`
    await record(db, author, { event: 'coterm.token', summary, changed: ['coterm'] })
    return { ...(await cotermById(db, id)), token_id, token }
  })
}

export function removeCoterm(db: Database, author: Author, id: number): Promise<void> {
  return db.transaction(async () => {
    const { name } = await lockCoterm(db, id)
    const attached = db.query.selectFrom('nodes').select('name').where('coterm_id', '=', id)
    const nodes = await attached.orderBy('name').execute()
    if (nodes.length > 0) {
      throw conflict('in_use', `${name} still serves ${listed(nodes)}. Detach those first.`)
    }
    await db.query.deleteFrom('coterms').where('id', '=', id).execute()
    const summary = `Deleted the coterm ${name}`
    await record(db, author, { event: 'coterm.delete', summary, changed: ['coterm'] })
  })
}

async function attachOnly(db: Database, cotermId: number, nodeIds: number[]): Promise<void> {
  const isChosen = sql<boolean>`id = any(${nodeIds})`
  await requireFeature(db, isChosen, 'coterm', 'node_ids')
  // Locked by id, as a move locks its two. An update alone takes them in any order.
  const concerned = db.query
    .selectFrom('nodes')
    .select('id')
    .where((is) => is.or([isChosen, is('coterm_id', '=', cotermId)]))
    .orderBy('id')
    .forNoKeyUpdate()
  const ids = (await concerned.execute()).map((node) => node.id)
  const unknown = nodeIds.find((id) => !ids.includes(id))
  if (unknown !== undefined) throw invalid('node_ids', `There is no node ${unknown}.`)
  await db.query
    .updateTable('nodes')
    .set({ coterm_id: sql`case when ${isChosen} then ${cotermId}::integer end` })
    .where(sql<boolean>`id = any(${ids})`)
    .execute()
}

/** 16 and 64 characters, none of which a shell or an environment file treats specially. */
export function newCredentials(): Pick<RevealedCoterm, 'token_id' | 'token'> {
  return { token_id: randomBytes(8).toString('hex'), token: randomBytes(32).toString('hex') }
}
