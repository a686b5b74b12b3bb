/** Reads what placement looks at, in three queries however many nodes there are. */

import { MOST_SERVER_ADDRESSES } from '@berth/contracts'
import type { Family } from '@berth/contracts/ip'
import { type Expression, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { IS_FREE } from '../ipam/address-store.ts'
import { sharesMacWithAnother } from '../ipam/shared-mac.ts'
import { supplyOf } from '../ipam/supply.ts'
import { nodesById } from '../nodes/store.ts'
import type { Candidate } from './choose.ts'
import type { TemplateName } from './templates.ts'

interface Wishes {
  /** Null if any will do. */
  template: TemplateName | null
  vmid?: number | null
  address_ids?: number[] | null
}

type Facts = Pick<Candidate, 'id' | 'cores' | 'template' | 'hasChosenAddresses' | 'isVmidTaken'>

/** An id that no server has, since the server is yet to be made. */
const NEW_SERVER = 0
const IS_USABLE = sql`${IS_FREE} and not ${sharesMacWithAnother(NEW_SERVER)}`

export async function candidatesIn(
  db: Database,
  locationId: number,
  wishes: Wishes,
): Promise<Candidate[]> {
  const facts = await factsOfNodes(db, locationId, wishes)
  const ids = facts.map(({ id }) => id)
  const nodes = await nodesById(db, ids)
  const supplies = await freeAddresses(db, ids)
  return facts.flatMap((own) => {
    const node = nodes.get(own.id)
    // Removed between the two queries.
    if (!node) return []
    const vlans = supplies.filter(({ node_id }) => node_id === node.id)
    const isDown = node.health.state === 'offline'
    return { ...node, ...own, isDown, isInMaintenance: Boolean(node.maintenance), vlans }
  })
}

async function factsOfNodes(
  db: Database,
  locationId: number,
  { template, vmid = null, address_ids }: Wishes,
): Promise<Facts[]> {
  const chosen = address_ids ?? []
  const isWanted = template
    ? sql`groups.name = ${template.group} and templates.name = ${template.name}`
    : sql.lit(true)
  const { rows } = await sql<Facts>`
    select nodes.id, cores,
      (select jsonb_build_object('uuid', templates.uuid, 'name', templates.name, 'disk', templates.disk)
        from templates join template_groups as groups on groups.id = group_id
        where groups.node_id = nodes.id and ${isWanted}
        order by templates.disk limit 1) as template,
      (select count(*) = ${chosen.length} from addresses
        join address_pool_nodes as attached using (pool_id)
        where attached.node_id = nodes.id and addresses.id = any(${chosen}::int[]) and ${IS_USABLE}
      ) as "hasChosenAddresses",
      exists (select from servers where cluster_id = clusters.id and vmid = ${vmid})
        or exists (
          select unnest(seen_vmids) intersect select ${vmid}::int
          -- The last survey may still list a VM that Berth has just deleted.
          except select vmid from claimed_vmids where vmid = ${vmid}
        ) as "isVmidTaken"
    from nodes
    join clusters on clusters.id = nodes.cluster_id
    left join node_health on node_health.node_id = nodes.id
    where location_id = ${locationId}
    order by nodes.id
  `.execute(db.query)
  return rows
}

/** For each node and VLAN. A pool counts for no more than one server can have. */
async function freeAddresses(
  db: Database,
  nodeIds: number[],
): Promise<Record<Family | 'node_id', number>[]> {
  const free = (family: Family): Expression<number> =>
    supplyOf(NEW_SERVER, family, MOST_SERVER_ADDRESSES)
  const { rows } = await sql<Record<Family | 'node_id', number>>`
    with attached as (select * from address_pool_nodes where node_id = any(${nodeIds}::int[])),
    pools as materialized (
      select id as pool_id, vlan, ${free('ipv4')} as ipv4, ${free('ipv6')} as ipv6
      from address_pools where id in (select pool_id from attached)
    )
    select node_id, sum(ipv4)::int as ipv4, sum(ipv6)::int as ipv6
    from attached join pools using (pool_id)
    group by node_id, vlan
  `.execute(db.query)
  return rows
}
