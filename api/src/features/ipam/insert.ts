import { type Expression, sql } from 'kysely'
import type { Database } from '../../database/database.ts'

const MANY_ADDRESSES = 5000

/**
 * Adds a query's rows (`address`, `cidr`, `gateway`, `mac`, `note`), without those that the pool
 * already covers. Gives the new ids, which are in the query's order.
 */
export async function insertEntries(
  db: Database,
  poolId: number,
  entries: Expression<unknown>,
): Promise<number[]> {
  const { rows } = await sql<{ ids: number[] }>`
    with numbered as materialized (
      select nextval('addresses_id_seq') as id, * from (${entries}) as entries
    ), added as (
      insert into addresses (id, pool_id, address, prefix, gateway, mac_address, reserved_note)
      select id, ${poolId}::int, address, cidr, gateway, mac, note from numbered
      -- The index that keeps IPv6 entries apart grows lopsided, and slow, when it is filled in order.
      order by case family(address) when 6 then random() else id end
      on conflict do nothing
      returning id
    )
    select array(select id from added order by id) as ids
  `.execute(db.query)
  const ids = rows[0]?.ids ?? []
  // Or the planner would go on taking the table for small until the next vacuum.
  if (ids.length >= MANY_ADDRESSES) await sql`analyze addresses`.execute(db.query)
  return ids
}
