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

/**
 * Frees what is being released, but for any that the filter now on the node still `allows`. One that a
 * reported copy of the VM uses is reserved for that copy instead.
 */
export async function finishRelease(
  db: Database,
  serverId: number,
  allows: readonly string[] = [],
): Promise<void> {
  const blocked = sql<SqlBool>`
    releasing_from = ${serverId} and not span && any(${allows}::text[]::inet[])`
  const retired = db.query.deleteFrom('addresses').where(blocked).where('is_retired', '=', true)
  const { numDeletedRows } = await retired.executeTakeFirstOrThrow()
  const changes = { releasing_from: null, reserved_note: noteOfCopy(serverId) }
  const kept = db.query.updateTable('addresses').set(changes).where(blocked)
  const { numUpdatedRows } = await kept.executeTakeFirstOrThrow()
  if (numDeletedRows + numUpdatedRows > 0) await announce(db, { resource: 'address' })
}

/** For a row of `addresses`. Null unless a copy uses it. */
function noteOfCopy(serverId: number): Expression<string | null> {
  return sql`(
    select format(${`${heldFor('%s')} a copy of the server %s`}::text, findings.vmid, servers.name)
    from findings join servers on servers.id = findings.server_id
    cross join jsonb_array_elements_text(details #> '{machine,addresses}') as used (span)
    where servers.id = ${serverId} and kind in ('copy', 'stray') and used.span::inet && addresses.span
    order by findings.id limit 1)`
}

/** How the note on a forgotten server's addresses begins. Adopting that VM takes them back. */
export function heldFor(vmid: number | '%s'): string {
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
