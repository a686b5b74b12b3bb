import { getOverview, type Node, type Overview } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import { type Route, route } from '../../http/route.ts'
import { hasLiveWorker } from '../../processes/registry.ts'
import type { Services } from '../../services.ts'
import { spare } from '../nodes/capacity.ts'
import { allNodes } from '../nodes/store.ts'
import { HAS_FAILED, IS_RUNNING } from '../operations/store.ts'
import { currentPause } from '../recovery/hold.ts'
import { presentAdminServers } from '../servers/present.ts'
import { FAILED_STATUSES, servers } from '../servers/store.ts'

const SHOWN = 10

/** All that run, less the few that are unusable or out of reach, so that most rows stay unread. */
const RUNNING_SERVERS = sql<number>`(select count(*) from server_readings where power = 'running') - (
  select count(*) from server_readings where power = 'running' and server_id = any(array(
    select id from servers where status is not null
      or node_id = any(array(select node_id from node_health where not online)))))`

const UNUSABLE_BY_STATUS = sql<Overview['servers_by_status']>`(
  select coalesce(jsonb_agg(counted order by status), '[]') from (
    select status, count(*) from servers where status is not null group by status) as counted)`

export function overviewRoutes({ db }: Services): Route[] {
  return [route(getOverview, async () => ({ data: await readOverview(db) }))]
}

export async function readOverview(db: Database): Promise<Overview> {
  const nodes = await allNodes(db)
  // In one statement, since the usable servers are the difference of two counts.
  const { byStatus, ...counts } = await db.query
    .selectNoFrom([
      sql<number>`(select count(*) from users)`.as('users'),
      rowCount('servers').as('servers'),
      UNUSABLE_BY_STATUS.as('byStatus'),
      RUNNING_SERVERS.as('servers_running'),
      rowCount('addresses').as('addresses'),
      rowCount('addresses', { label: 'free' }).as('addresses_free'),
      sql<number>`(select count(*) from operations where ${IS_RUNNING})`.as('operations_running'),
      sql<number>`(
        select count(*) from operations where ${HAS_FAILED} and finished_at > now() - interval '1 day'
      )`.as('operations_failed'),
    ])
    .executeTakeFirstOrThrow()
  const usable = byStatus.reduce((rest, { count }) => rest - count, counts.servers)
  const failed = await servers(db)
    .where('status', 'in', FAILED_STATUSES)
    .orderBy('id', 'desc')
    .limit(SHOWN)
    .execute()
  const pause = await currentPause(db)

  return {
    totals: {
      ...counts,
      nodes: nodes.length,
      nodes_offline: nodes.filter(isOffline).length,
    },
    has_worker: await hasLiveWorker(db),
    servers_by_status: usable > 0 ? [{ status: null, count: usable }, ...byStatus] : byStatus,
    nodes: nodes.toSorted(byUrgency).slice(0, SHOWN),
    failed_servers: await presentAdminServers(db, failed, ['user', 'node']),
    paused: pause && (pause.is_whole_panel ? 'panel' : 'nodes'),
  }
}

function isOffline(node: Node): boolean {
  return node.health.state === 'offline'
}

function byUrgency(a: Node, b: Node): number {
  return Number(isOffline(b)) - Number(isOffline(a)) || spare(a, 'memory') - spare(b, 'memory')
}
