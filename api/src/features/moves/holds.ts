/** What a moving server holds on its target, so that nothing can keep it from arriving. */

import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import { lockNode } from '../nodes/store.ts'
import { lockServer, type ServerRow, serverRow } from '../servers/store.ts'

class MovedMeanwhile extends Error {}

/**
 * Locks every node that the server takes up room on, with `another` if given, and then the server.
 * Nodes go by id, so that two moves in opposite directions cannot deadlock.
 */
export async function lockWithNodes(
  db: Database,
  serverId: number,
  another: number | null = null,
): Promise<ServerRow> {
  const { node_id, moving_to } = await serverRow(db, serverId)
  const nodeIds = [node_id, moving_to, another].filter((id) => id !== null)
  try {
    return await db.attempt(async () => {
      for (const id of nodeIds.toSorted((a, b) => a - b)) await lockNode(db, id)
      const server = await lockServer(db, serverId)
      if (server?.node_id !== node_id || server.moving_to !== moving_to) throw new MovedMeanwhile()
      return server
    })
  } catch (error) {
    if (error instanceof MovedMeanwhile) return lockWithNodes(db, serverId, another)
    throw error
  }
}

/** Of a row of `servers`: whether it has that VMID in the cluster, or is on its way there with it. */
export function holdsVmid(cluster: unknown, vmid: number): Expression<SqlBool> {
  return sql`(servers.vmid = ${vmid} and (servers.cluster_id = ${cluster} or servers.moving_to in (
    select id from nodes as members where members.cluster_id = ${cluster})))`
}

/** Call it under the lock on VMIDs. Servers that are there already are a constraint's concern. */
export async function refuseArrivingVmid(
  db: Database,
  clusterId: number,
  vmid: number,
): Promise<void> {
  const arriving = await db.query
    .selectFrom('servers')
    .select('id')
    .where(holdsVmid(clusterId, vmid))
    .where('cluster_id', '<>', clusterId)
    .executeTakeFirst()
  if (arriving) throw invalid('vmid', 'Another server has this VMID.')
}

/** After a change of the server's addresses, in its transaction. */
export async function requirePoolsOnTarget(db: Database, server: ServerRow): Promise<void> {
  if (server.moving_to === null) return
  const pools = await poolsNotServing(db, server.moving_to, server)
  if (pools.length === 0) return
  throw conflict(
    'moving',
    `${server.name} is moving to a node that ${listed(pools)} does not serve.`,
  )
}

/** The pools that the server has addresses from, and that this node is not attached to. */
export async function poolsNotServing(
  db: Database,
  nodeId: number,
  server: ServerRow,
): Promise<{ name: string }[]> {
  const { rows } = await sql<{ name: string }>`
    select name from address_pools
    where id in (select pool_id from addresses where server_id = ${server.id})
      and id not in (select pool_id from address_pool_nodes where node_id = ${nodeId})
    order by name
  `.execute(db.query)
  return rows
}

/** Of a row of `isos`: the id under which that node has the same file, or null. */
export function twinOfIso(node: unknown): Expression<number | null> {
  return sql`(
    select twin.id from isos as twin
    where twin.node_id = ${node} and twin.state = 'ready'
      and (twin.storage, twin.file_name) = (isos.storage, isos.file_name))`
}
