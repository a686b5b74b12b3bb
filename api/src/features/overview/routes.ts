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
import { countServers } from '../servers/lists.ts'
import { presentAdminServers } from '../servers/present.ts'
import { FAILED_STATUSES, servers } from '../servers/store.ts'

const SHOWN = 10

export function overviewRoutes({ db }: Services): Route[] {
  return [route(getOverview, async () => ({ data: await readOverview(db) }))]
}

async function readOverview(db: Database): Promise<Overview> {
  const nodes = await allNodes(db)
  const { total, running } = await countServers(db, null)
  const counts = await db.query
    .selectNoFrom([
      sql<number>`(select count(*) from users)`.as('users'),
      rowCount('addresses').as('addresses'),
      rowCount('addresses', { label: 'free' }).as('addresses_free'),
      sql<number>`(select count(*) from operations where ${IS_RUNNING})`.as('operations_running'),
      sql<number>`(
        select count(*) from operations where ${HAS_FAILED} and finished_at > now() - interval '1 day'
      )`.as('operations_failed'),
    ])
    .executeTakeFirstOrThrow()
  const byStatus = await db.query
    .selectFrom('servers')
    .select(['status', sql<number>`count(*)`.as('count')])
    .groupBy('status')
    .orderBy(sql`status nulls first`)
    .execute()
  const failed = await servers(db)
    .where('status', 'in', FAILED_STATUSES)
    .orderBy('id', 'desc')
    .limit(SHOWN)
    .execute()
  const pause = await currentPause(db)

  return {
    totals: {
      ...counts,
      servers: total,
      servers_running: running,
      nodes: nodes.length,
      nodes_offline: nodes.filter(isOffline).length,
    },
    has_worker: await hasLiveWorker(db),
    servers_by_status: byStatus,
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
