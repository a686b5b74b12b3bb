import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { invalid, type Refusal } from '../../http/refusals.ts'

export function overlapInPool(poolName: string): Refusal {
  return invalid('address', `${poolName} already has this address, or a subnet that overlaps it.`)
}

/** Refuses, on `field`, if the pool shares an address with another pool of one of its nodes. */
export async function refuseOverlap(db: Database, poolId: number, field: string): Promise<void> {
  const { rows } = await sql<{ address: string; pool: string; node: string }>`
    select host(clash.address) as address, neighbours.name as pool, neighbours.node
    from (${neighboursOf(poolId)}) as neighbours
    cross join lateral (
      -- No pool overlaps itself, so in the order of both, any overlap is between two rows in a row.
      select address from (
        select address, span && lag(span) over (order by address) as overlapping
        from addresses where pool_id in (${poolId}, neighbours.id)
      ) as ordered
      where overlapping limit 1
    ) as clash
    limit 1
  `.execute(db.query)
  const [clash] = rows
  if (clash) throw invalid(field, alsoIn(clash))
}

export function alsoIn(clash: { address: string; pool: string; node: string }): string {
  return `${clash.address} is also in ${clash.pool}, and ${clash.node} uses both pools.`
}

/** The other pools that serve one of this pool's nodes: `id`, `name`, and one such `node`. */
export function neighboursOf(poolId: number): RawBuilder<unknown> {
  return sql`
    select pools.id, pools.name, min(nodes.name) as node
    from address_pool_nodes as own
    join address_pool_nodes as other on other.node_id = own.node_id and other.pool_id <> own.pool_id
    join address_pools as pools on pools.id = other.pool_id
    join nodes on nodes.id = own.node_id
    where own.pool_id = ${poolId}
    group by pools.id`
}
