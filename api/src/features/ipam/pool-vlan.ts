import { type RawBuilder, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import { requireFeature } from '../nodes/limitations.ts'
import { lockHolders } from './holders.ts'
import { readdress } from './readdress.ts'

interface Pool {
  id: number
  name: string
}

/** A server has one adapter, so pools that share a server can only move together. Gives the others. */
export async function moveToVlan(
  db: Database,
  poolId: number,
  vlan: number | null,
  withLinked: boolean,
): Promise<Pool[]> {
  const holders = await lockHolders(db, sql<SqlBool>`pool_id in (${linkedTo(poolId)})`)
  const others = await db.query
    .selectFrom('address_pools')
    .select(['id', 'name'])
    .where(sql<SqlBool>`id in (${linkedTo(poolId)}) and id <> ${poolId}`)
    .orderBy('name')
    .execute()
  if (others.length > 0 && !withLinked) {
    throw invalid(
      'vlan',
      `This pool shares servers with ${listed(others)}, whose VLAN must change with it.`,
    )
  }
  const ids = [poolId, ...others.map(({ id }) => id)]
  await readdress(db, holders, async () => {
    await db.query.updateTable('address_pools').set({ vlan }).where('id', 'in', ids).execute()
  })
  return others
}

/** Refuses these pools as they now are, if one has a VLAN and a node that cannot tag traffic. */
export function requireVlanSupport(db: Database, poolIds: number[], field: string): Promise<void> {
  const mustTag = sql<SqlBool>`id in (
    select node_id from address_pool_nodes join address_pools on address_pools.id = pool_id
    where pool_id = any(${poolIds}) and vlan is not null)`
  return requireFeature(db, mustTag, 'vlan', field)
}

/** The pool, those that its servers also use, and so on. */
function linkedTo(poolId: number): RawBuilder<unknown> {
  return sql`
    with recursive uses as (select distinct server_id, pool_id from addresses where server_id is not null),
    linked (pool_id) as (
      select ${poolId}::int
      union
      select other.pool_id from linked join uses using (pool_id) join uses as other using (server_id)
    )
    select pool_id from linked`
}
