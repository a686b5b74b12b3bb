import type { AddressPool, listAddressPools, Page, Parsed } from '@berth/contracts'
import { type SelectQueryBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import type { Tables } from '../../database/tables/index.ts'
import { alphabetical, contains, type ListCall, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'

const POOL = sql.ref('address_pools.id')
const ADDRESSES = rowCount('addresses', { owner: POOL })
const FREE = rowCount('addresses', { owner: POOL, label: 'free' })

/**
 * Taken by whatever changes pools or their addresses, until its transaction ends. Rules that span
 * pools (no overlap on a node, one VLAN to a server) cannot be constraints.
 */
export function lockAddresses(db: Database): Promise<void> {
  return db.lock('addresses')
}

export async function poolName(db: Database, id: number): Promise<string> {
  const pool = db.query.selectFrom('address_pools').select('name').where('id', '=', id)
  return found(await pool.executeTakeFirst(), 'pool').name
}

export async function poolById(db: Database, id: number): Promise<AddressPool> {
  return found(await pools(db).where('id', '=', id).executeTakeFirst(), 'pool')
}

export function poolsPage(
  db: Database,
  call: ListCall<Parsed<typeof listAddressPools, 'query'>>,
): Promise<Page<AddressPool>> {
  const { 'filter[*]': search, 'filter[name]': name, 'filter[node_id]': nodeId } = call.query
  let rows = pools(db)
  if (search) rows = rows.where(contains(search, 'name'))
  if (name) rows = rows.where(contains(name, 'name'))
  if (nodeId) {
    const attached = db.query.selectFrom('address_pool_nodes').select('pool_id')
    rows = rows.where('id', 'in', attached.where('node_id', '=', nodeId))
  }
  return paginate(db, rows, call, {
    columns: { name: alphabetical('name'), addresses_count: ADDRESSES },
    fallback: 'name',
    tieBreak: 'id',
  })
}

function pools(db: Database): SelectQueryBuilder<Tables, 'address_pools', AddressPool> {
  const nodes = sql`from address_pool_nodes where pool_id = address_pools.id`
  return db.query
    .selectFrom('address_pools')
    .selectAll()
    .select([
      sql<number[]>`array(select node_id ${nodes} order by node_id)`.as('node_ids'),
      sql<number>`(select count(*) ${nodes})`.as('nodes_count'),
      ADDRESSES.as('addresses_count'),
      sql<number>`${ADDRESSES} - ${FREE}`.as('addresses_used_count'),
    ])
}
