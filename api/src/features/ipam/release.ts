/** An address that left a server stays out of use while the server's VM could still send from it. */

import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { announce } from '../events/changes.ts'

/** Takes all of a server's addresses from it. Until they are freed, only it can have them again. */
export async function beginRelease(db: Database, serverId: number): Promise<void> {
  await db.query
    .updateTable('addresses')
    .set({ server_id: null, node_id: null, position: null, releasing_from: serverId })
    .where('server_id', '=', serverId)
    .execute()
}

export async function releasingFrom(db: Database, serverId: number): Promise<number[]> {
  const rows = db.query.selectFrom('addresses').select('id').where('releasing_from', '=', serverId)
  return (await rows.execute()).map(({ id }) => id)
}

/** Frees what is being released: all of it when there is no VM, or what a new filter left out. */
export async function finishRelease(db: Database, serverId: number, ids?: number[]): Promise<void> {
  const leaving = sql<SqlBool>`releasing_from = ${serverId}`
  const freed = await free(db, ids ? sql`${leaving} and id = any(${ids})` : leaving)
  if (freed > 0) await announce(db, { resource: 'address' })
}

/** How the note on a forgotten server's addresses begins. Adopting that VM takes them back. */
export function heldFor(vmid: number): string {
  return `Held for VM ${vmid},`
}

/** For a server that is about to be removed. With a note, its addresses are reserved instead. */
export async function releaseAddresses(
  db: Database,
  serverId: number,
  note: string | null = null,
): Promise<void> {
  await beginRelease(db, serverId)
  if (note === null) return finishRelease(db, serverId)
  await db.query
    .updateTable('addresses')
    .set({ releasing_from: null, is_retired: false, reserved_note: note })
    .where('releasing_from', '=', serverId)
    .execute()
}

async function free(db: Database, which: Expression<SqlBool>): Promise<number> {
  const retired = db.query.deleteFrom('addresses').where(which).where('is_retired', '=', true)
  const { numDeletedRows } = await retired.executeTakeFirstOrThrow()
  const kept = db.query.updateTable('addresses').set({ releasing_from: null }).where(which)
  const { numUpdatedRows } = await kept.executeTakeFirstOrThrow()
  return Number(numDeletedRows + numUpdatedRows)
}
