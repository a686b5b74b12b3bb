/** What the database alone has to say about a move. Under the locks, it says it for certain. */

import { type Node, whyNot } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict, type Refusal } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'
import { isBrief, runningOperation, serverBusy } from '../../jobs/operations.ts'
import { nodeById, nodesById, outageOf } from '../nodes/store.ts'
import { lackOfRoom } from '../servers/room.ts'
import type { ServerRow } from '../servers/store.ts'
import { holdsVmid, twinOfIso } from './holds.ts'

export interface Target {
  node: Node
  obstacles: string[]
  warnings: string[]
}

interface Facts {
  id: number
  cores: number | null
  lackingPools: { name: string }[]
  lackingIsos: { name: string }[]
  isVmidTaken: boolean
  lacksTemplate: boolean
}

const STILL_IMPORTING = 'This server still follows the old panel. Cut over first.'

/** Why the server cannot move anywhere just now. A brief operation is waited out, so it is no reason. */
export async function refusalToMove(db: Database, server: ServerRow): Promise<Refusal | null> {
  const running = await runningOperation(db, server.id)
  if (running && !isBrief(running)) return serverBusy()
  if (server.operation_status !== null) {
    return conflict(server.operation_status, 'This server is in a failed state. Repair that first.')
  }
  if (server.machine !== 'made') return conflict('no_machine', 'This server has no VM to move.')
  if (server.awaits_acceptance) {
    return conflict('awaits_acceptance', 'This server was adopted. Accept its changes first.')
  }
  // The old panel would look for the VM where it was, and every further import would skip it.
  if (server.follows_old_panel && (await isImporting(db))) {
    return conflict('importing', STILL_IMPORTING)
  }
  if ((await outageOf(db, server.node_id)) === null) return null
  return conflict('node_offline', 'Its node cannot be reached, and a move needs both nodes.')
}

/** Why a server cannot be recorded on a node that has its VM already. */
export async function obstacleToFollowing(
  db: Database,
  server: ServerRow,
  { id, name }: Pick<Node, 'id' | 'name'>,
): Promise<string | null> {
  if (server.follows_old_panel && (await isImporting(db))) return STILL_IMPORTING
  const [facts] = await factsAbout(db, server, { id })
  return (facts && clashes(server, name, facts)[0]) ?? null
}

export async function isImporting(db: Database): Promise<boolean> {
  const source = await db.query.selectFrom('import_source').select('is_cut_over').executeTakeFirst()
  return source?.is_cut_over === false
}

/** Every other node, or those of one location, or one. */
export async function recordedTargets(
  db: Database,
  server: ServerRow,
  only: { id?: number; location_id?: number } = {},
): Promise<Target[]> {
  const facts = await factsAbout(db, server, only)
  const ids = facts.map(({ id }) => id)
  const nodes = await nodesById(db, ids)
  const source = await nodeById(db, server.node_id)
  return facts.flatMap((own) => {
    const node = nodes.get(own.id)
    // Removed between the two queries.
    if (!node) return []
    return {
      node,
      obstacles: obstacles(server, node, own),
      warnings: warnings(server, source, node, own),
    }
  })
}

function obstacles(server: ServerRow, node: Node, facts: Facts): string[] {
  const { name } = node
  const { cores, lackingIsos } = facts
  return [
    node.health.state === 'offline' && `${name} cannot be reached.`,
    node.maintenance && `${name} is in maintenance.`,
    lackOfRoom({ ...node, cores }, server)?.problem,
    ...clashes(server, name, facts),
    lackingIsos.length > 0 &&
      `It has ${listed(lackingIsos)} mounted, which ${name} lacks. Unmount that first.`,
    // A pool with a VLAN cannot be attached to such a node in the first place.
    server.own_vlan !== null && whyNot(node, 'vlan'),
  ].filter((obstacle) => typeof obstacle === 'string')
}

/** What the database's own constraints rule out. */
function clashes(server: ServerRow, name: string, { lackingPools, isVmidTaken }: Facts): string[] {
  return [
    lackingPools.length > 0 &&
      `Its addresses would not work there. Attach ${name} to ${listed(lackingPools)} first.`,
    isVmidTaken && `Another server has the VMID ${server.vmid} there.`,
  ].filter((clash) => typeof clash === 'string')
}

function warnings({ image }: ServerRow, source: Node, node: Node, facts: Facts): string[] {
  const losses = (node.limitations ?? []).filter(
    ({ feature }) => feature !== 'vlan' && !whyNot(source, feature),
  )
  return [
    ...new Set(losses.map(({ reason }) => reason)),
    node.location_id !== source.location_id &&
      `${node.name} is in another location, ${node.location_short_code}.`,
    facts.lacksTemplate &&
      `${node.name} has no template ${image?.name} in the same group, so a reinstall needs another.`,
  ].filter((warning) => typeof warning === 'string')
}

async function factsAbout(
  db: Database,
  server: ServerRow,
  only: { id?: number; location_id?: number },
): Promise<Facts[]> {
  const groupsOfImage = (nodeId: unknown): unknown => sql`
    select groups.name from templates join template_groups as groups on groups.id = group_id
    where groups.node_id = ${nodeId} and templates.name = ${server.image?.name ?? null}`
  const { rows } = await sql<Facts>`
    select nodes.id, cores,
      (select coalesce(jsonb_agg(pools order by name), '[]') from address_pools as pools
        where id in (select pool_id from addresses where server_id = ${server.id})
          and id not in (select pool_id from address_pool_nodes where node_id = nodes.id)
      ) as "lackingPools",
      (select coalesce(jsonb_agg(jsonb_build_object('name', name) order by name), '[]') from isos
        where id = any(${server.iso_ids}::int[]) and ${twinOfIso(sql`nodes.id`)} is null
      ) as "lackingIsos",
      exists (
        select from servers
        where id <> ${server.id} and ${holdsVmid(sql`nodes.cluster_id`, server.vmid)}
      ) as "isVmidTaken",
      exists (${groupsOfImage(server.node_id)}) and not exists (
        ${groupsOfImage(server.node_id)} intersect ${groupsOfImage(sql`nodes.id`)}
      ) as "lacksTemplate"
    from nodes left join node_health on node_health.node_id = nodes.id
    where nodes.id <> ${server.node_id}
      and nodes.id = coalesce(${only.id ?? null}, nodes.id)
      and location_id = coalesce(${only.location_id ?? null}, location_id)
    order by nodes.id
  `.execute(db.query)
  return rows
}
