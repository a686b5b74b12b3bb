import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'

/** Of a row of `servers`: whether its VM was found without its marker. */
export const IS_BLOCKED = sql<boolean>`exists (
  select from findings
  where findings.server_id = servers.id and kind = 'foreign' and findings.vmid = servers.vmid)`

export async function assertNotBlocked(db: Database, server: { id: number }): Promise<void> {
  const blocked = db.query.selectFrom('servers').select('id').where('id', '=', server.id)
  if (!(await blocked.where(IS_BLOCKED).executeTakeFirst())) return
  throw conflict(
    'wrong_machine',
    "The machine on the node could not be confirmed as this server's, so it was left alone. Please contact your provider.",
  )
}
