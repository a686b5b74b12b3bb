import type { listNodes, Node, Page, Parsed } from '@berth/contracts'
import { type RawBuilder, type Selectable, type SelectQueryBuilder, sql } from 'kysely'
import { compiledOnce } from '../../database/compiled.ts'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { NodeTable } from '../../database/tables/nodes.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'
import { capacitiesOf } from './capacity.ts'

export type NodeRow = Selectable<NodeTable>

interface DescribedNode extends NodeRow {
  location_short_code: string
  cluster_name: string | null
  servers_count: number
  memory_allocated: number
  disk_allocated: number
  health: Tables['node_health'] | null
  maintenance: { since: string; moves_servers: boolean } | null
}

const readNode = compiledOnce((db, id: number) => theNode(db, id))
const holdNode = compiledOnce((db, id: number) => theNode(db, id).forNoKeyUpdate())

function theNode(db: Database, id: number): SelectQueryBuilder<Tables, 'nodes', NodeRow> {
  return db.query.selectFrom('nodes').selectAll().where('id', '=', id)
}

/** Holds the node until the transaction ends, so that its allocation can be checked and changed. */
export async function lockNode(db: Database, id: number): Promise<NodeRow | undefined> {
  return (await holdNode(db, id))[0]
}

export async function findNode(db: Database, id: number): Promise<NodeRow | undefined> {
  return (await readNode(db, id))[0]
}

export async function nodeRow(db: Database, id: number): Promise<NodeRow> {
  return found(await findNode(db, id), 'node')
}

/** Why the watcher could not reach the node when it last tried, or null if it could. */
export async function outageOf(db: Database, nodeId: number): Promise<string | null> {
  const health = await db.query
    .selectFrom('node_health')
    .select('problem')
    .where('node_id', '=', nodeId)
    .executeTakeFirst()
  return health?.problem ?? null
}

export async function nodesById(db: Database, ids: number[]): Promise<Map<number, Node>> {
  const rows = await describedNodes(db).where('id', '=', sql<number>`any(${ids})`).execute()
  return new Map(rows.map((row) => [row.id, presentNode(row)]))
}

export async function nodeById(db: Database, id: number): Promise<Node> {
  return found((await nodesById(db, [id])).get(id), 'node')
}

export async function allNodes(db: Database): Promise<Node[]> {
  return (await describedNodes(db).orderBy('name').execute()).map(presentNode)
}

const IN_STATE = {
  online: sql<number>`(select node_id from node_health where online)`,
  offline: sql<number>`(select node_id from node_health where not online)`,
  maintenance: sql<number>`(select node_id from maintenances)`,
}

/** Orders nodes as their meters show them: by how much of their capacity is allocated. */
function allocatedShare(size: 'memory' | 'disk'): RawBuilder<number> {
  const capacity = sql`nodes.${sql.ref(size)} * (100.0 + ${sql.ref(`${size}_overallocate`)})`
  return sql`${allocated(size)} / greatest(1, ${capacity})`
}

export async function nodesPage(
  db: Database,
  call: ListCall<Parsed<typeof listNodes, 'query'>>,
): Promise<Page<Node>> {
  const { query } = call
  let rows = describedNodes(db)
  if (query['filter[*]']) rows = rows.where(contains(query['filter[*]'], 'name', 'fqdn'))
  if (query['filter[id]']) rows = rows.where('id', 'in', query['filter[id]'])
  if (query['filter[name]']) rows = rows.where(contains(query['filter[name]'], 'name'))
  if (query['filter[fqdn]']) rows = rows.where(contains(query['filter[fqdn]'], 'fqdn'))
  if (query['filter[cluster_id]']) rows = rows.where('cluster_id', '=', query['filter[cluster_id]'])
  if (query['filter[state]']) rows = rows.where('id', 'in', IN_STATE[query['filter[state]']])
  if (query['filter[location_id]']) {
    rows = rows.where('location_id', '=', query['filter[location_id]'])
  }
  if (query['filter[coterm_id]'] !== undefined) {
    rows = rows.where('coterm_id', 'is not distinct from', query['filter[coterm_id]'])
  }
  const page = await paginate(db, rows, call, {
    columns: {
      name: alphabetical('name'),
      fqdn: sql.ref('fqdn'),
      servers_count: allocated('servers'),
      memory_share: allocatedShare('memory'),
      disk_share: allocatedShare('disk'),
    },
    fallback: 'name',
    tieBreak: 'id',
  })
  return mapPage(page, presentNode)
}

/** For a row of `nodes`. */
export function allocated(label: 'servers' | 'memory' | 'disk'): RawBuilder<number> {
  return rowCount('allocation', { owner: sql.ref('nodes.id'), label })
}

function describedNodes(db: Database): SelectQueryBuilder<Tables, 'nodes', DescribedNode> {
  return db.query
    .selectFrom('nodes')
    .selectAll()
    .select([
      sql<string>`(select short_code from locations where id = location_id)`.as(
        'location_short_code',
      ),
      sql<string | null>`(select name from clusters where id = cluster_id)`.as('cluster_name'),
      allocated('servers').as('servers_count'),
      allocated('memory').as('memory_allocated'),
      allocated('disk').as('disk_allocated'),
      sql<DescribedNode['health']>`(
        select to_jsonb(node_health) from node_health where node_id = nodes.id)`.as('health'),
      sql<DescribedNode['maintenance']>`(
        select to_jsonb(maintenances) from maintenances where node_id = nodes.id)`.as(
        'maintenance',
      ),
    ])
}

function presentNode({ sealed_secret: _, name_in_cluster, health, ...node }: DescribedNode): Node {
  return {
    ...node,
    token_id: node.token_id ?? '',
    cluster: name_in_cluster,
    cluster_members: node.cluster_members ?? [name_in_cluster],
    maintenance: node.maintenance && {
      since: new Date(node.maintenance.since).toISOString(),
      moves_servers: node.maintenance.moves_servers,
    },
    ...capacitiesOf(node),
    health: {
      state: health === null ? 'unknown' : health.online ? 'online' : 'offline',
      problem: health?.problem ?? null,
      version: health?.version ?? null,
      last_seen_at: health?.last_seen_at ? new Date(health.last_seen_at).toISOString() : null,
      cpu_used: health?.cpu_used ?? null,
      memory_used: health?.memory_used ?? null,
    },
  }
}
