import type { AddressPool, createAddressPool, Parsed, updateAddressPool } from '@berth/contracts'
import { sql } from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import { type Author, record } from '../activity/store.ts'
import type { ServerRow } from '../servers/store.ts'
import { refuseOverlap } from './overlap.ts'
import { lockAddresses, poolById, poolName } from './pool-store.ts'
import { moveToVlan, requireVlanSupport } from './pool-vlan.ts'

type PoolFields = Parsed<typeof createAddressPool, 'body'>

export function addPool(db: Database, author: Author, fields: PoolFields): Promise<AddressPool> {
  return db.transaction(async () => {
    const { id } = await db.query
      .insertInto('address_pools')
      .values({ name: fields.name, vlan: fields.vlan })
      .returning('id')
      .executeTakeFirstOrThrow()
    await attach(db, id, fields.node_ids ?? [])
    await requireVlanSupport(db, [id], 'node_ids')
    const summary = `Created the address pool ${fields.name}`
    await record(db, author, { event: 'pool.create', summary, changed: ['address-pool'] })
    return poolById(db, id)
  })
}

export function changePool(
  db: Database,
  author: Author,
  id: number,
  { name, vlan, node_ids, move_linked_pools }: Parsed<typeof updateAddressPool, 'body'>,
): Promise<AddressPool> {
  return db.transaction(async () => {
    const moves = vlan !== undefined && vlan !== (await poolById(db, id)).vlan
    const linked = moves ? await moveToVlan(db, id, vlan, move_linked_pools) : []
    await lockAddresses(db)
    const saved = await poolById(db, id)
    const users = await serversUsing(db, id)
    await db.query.updateTable('address_pools').set({ name }).where('id', '=', id).execute()

    if (node_ids) {
      const stranded = users.filter(({ node_id, moving_to }) =>
        [node_id, moving_to ?? node_id].some((used) => !node_ids.includes(used)),
      )
      if (stranded.length > 0) {
        throw conflict(
          'in_use',
          `A node cannot leave the pool while it is used by ${listed(stranded)}.`,
        )
      }
      await detach(
        db,
        id,
        saved.node_ids.filter((nodeId) => !node_ids.includes(nodeId)),
      )
      await attach(
        db,
        id,
        node_ids.filter((nodeId) => !saved.node_ids.includes(nodeId)),
      )
    }
    if (moves || node_ids?.some((nodeId) => !saved.node_ids.includes(nodeId))) {
      const pools = [id, ...linked.map((pool) => pool.id)]
      await requireVlanSupport(db, pools, moves ? 'vlan' : 'node_ids')
    }
    const others = linked.length > 0 ? `, and the VLAN of ${listed(linked)}` : ''
    const summary = `Changed the address pool ${name}${others}`
    await record(db, author, {
      event: 'pool.update',
      summary,
      changed: ['address-pool', 'address'],
    })
    return poolById(db, id)
  })
}

export function removePool(db: Database, author: Author, id: number): Promise<void> {
  return db.transaction(async () => {
    await lockAddresses(db)
    const name = await poolName(db, id)
    const users = await serversUsing(db, id)
    if (users.length > 0) throw conflict('in_use', `${name} is still used by ${listed(users)}.`)
    const nodes = await db.query
      .selectFrom('address_pool_nodes')
      .innerJoin('nodes', 'nodes.id', 'node_id')
      .select('name')
      .where('pool_id', '=', id)
      .orderBy('name')
      .execute()
    if (nodes.length > 0) {
      throw conflict('in_use', `${name} is still attached to ${listed(nodes)}. Detach it first.`)
    }
    await db.query.deleteFrom('address_pools').where('id', '=', id).execute()
    const summary = `Deleted the address pool ${name}`
    await record(db, author, {
      event: 'pool.delete',
      summary,
      changed: ['address-pool', 'address'],
    })
  })
}

async function attach(db: Database, poolId: number, nodeIds: number[]): Promise<void> {
  if (nodeIds.length === 0) return
  await db.query
    .insertInto('address_pool_nodes')
    .values(nodeIds.map((node_id) => ({ pool_id: poolId, node_id })))
    .execute()
    .catch(onViolation({ pool_nodes_node: () => invalid('node_ids', 'There is no such node.') }))
  await refuseOverlap(db, poolId, 'node_ids')
}

async function detach(db: Database, poolId: number, nodeIds: number[]): Promise<void> {
  if (nodeIds.length === 0) return
  const attachments = db.query.deleteFrom('address_pool_nodes').where('pool_id', '=', poolId)
  await attachments.where('node_id', 'in', nodeIds).execute()
}

function serversUsing(
  db: Database,
  poolId: number,
): Promise<Pick<ServerRow, 'name' | 'node_id' | 'moving_to'>[]> {
  const inPool = db.query
    .selectFrom('addresses')
    .select(sql<number>`coalesce(server_id, releasing_from)`.as('id'))
    .where('pool_id', '=', poolId)
  const users = db.query
    .selectFrom('servers')
    .select(['name', 'node_id', 'moving_to'])
    .where('id', 'in', inPool)
  return users.orderBy('name').execute()
}
