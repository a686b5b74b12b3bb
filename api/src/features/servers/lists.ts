import type {
  AdminServer,
  CountedState,
  getDashboard,
  LiveFigures,
  listAdminServers,
  listServers,
  Page,
  Parsed,
  ReplyOf,
  Server,
  ServerCounts,
} from '@berth/contracts'
import { COUNTED_STATES } from '@berth/contracts'
import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { alphabetical, contains, type ListCall, paginate } from '../../http/list.ts'
import { isHeld } from '../recovery/hold.ts'
import type { Actor } from '../sessions/actor.ts'
import { ownedBy } from './access.ts'
import { presentAdminServers, presentServers } from './present.ts'
import { FAILED_STATUSES, matchesSearch, type ServerQuery, servers } from './store.ts'

const CARDS = 6
const WARNINGS = 10

const TROUBLED = sql<boolean>`status = any(${[...FAILED_STATUSES, 'suspended']}::text[])`
const NEEDS_ATTENTION = sql<boolean>`(${TROUBLED} or bandwidth_used * 5 >= bandwidth_limit * 4)`
const MOST_URGENT_FIRST = sql`(${TROUBLED}) is true desc, throttled desc, id desc`

const ANSWERS = sql`status is null and online is not false`

/** Over `server_readings` and `node_health`. With its node down, a server is only unknown. */
const IS: Record<CountedState, RawBuilder<boolean>> = {
  running: sql`${ANSWERS} and power = 'running'`,
  stopped: sql`${ANSWERS} and power <> 'running'`,
  busy: sql`not ${TROUBLED}`,
  attention: NEEDS_ATTENTION,
  unknown: sql`status is null and online is false and machine = 'made'`,
}

const ORDERING = {
  columns: {
    name: alphabetical('name'),
    hostname: alphabetical('hostname'),
    vmid: sql.ref('vmid'),
    created_at: sql.ref('id'),
  },
  fallback: '-created_at',
  tieBreak: 'id',
} as const

export async function clientServersPage(
  db: Database,
  call: ListCall<Parsed<typeof listServers, 'query'>> & { actor: Actor },
): Promise<Page<Server>> {
  const { actor, query } = call
  const forAdmin = actor.user.root_admin
  const state = query['filter[state]']
  let rows = searched(db, query)
  if (!(forAdmin && query.type === 'all')) rows = rows.where(ownedBy(actor))
  if (state) rows = rows.where(isCountedAs(state))
  const page = await paginate(db, rows, call, ORDERING)
  return { ...page, data: await presentServers(db, page.data, { forAdmin }) }
}

export async function adminServersPage(
  db: Database,
  call: ListCall<Parsed<typeof listAdminServers, 'query'>>,
): Promise<Page<AdminServer>> {
  const { query } = call
  const { 'filter[status]': status, 'filter[address_pool_id]': poolId } = query
  let rows = searched(db, query)
  if (query['filter[node_id]']) rows = rows.where('node_id', '=', query['filter[node_id]'])
  if (query['filter[user_id]']) rows = rows.where('user_id', '=', query['filter[user_id]'])
  if (query['filter[plan_id]']) rows = rows.where('plan_id', '=', query['filter[plan_id]'])
  if (status === 'awaits_acceptance') rows = rows.where('awaits_acceptance', '=', true)
  else if (status)
    rows = rows.where('status', 'is not distinct from', status === 'usable' ? null : status)
  if (poolId) {
    const inPool = db.query
      .selectFrom('addresses')
      .select('server_id')
      .where('pool_id', '=', poolId)
    rows = rows.where('id', 'in', inPool)
  }
  const { 'filter[location_id]': locationId, 'filter[reaches_pool_id]': reachedId } = query
  if (locationId) {
    const nodes = db.query.selectFrom('nodes').select('id')
    rows = rows.where('node_id', 'in', nodes.where('location_id', '=', locationId))
  }
  if (reachedId) {
    const attached = db.query.selectFrom('address_pool_nodes').select('node_id')
    rows = rows.where('node_id', 'in', attached.where('pool_id', '=', reachedId))
  }
  const page = await paginate(db, rows, call, ORDERING)
  return { ...page, data: await presentAdminServers(db, page.data, query.include) }
}

export async function dashboardOf(
  db: Database,
  actor: Actor,
): Promise<ReplyOf<typeof getDashboard>> {
  const own = servers(db).where(ownedBy(actor)).orderBy('id', 'desc')
  const present = async (rows: ServerQuery): Promise<Server[]> =>
    presentServers(db, await rows.execute(), { forAdmin: actor.user.root_admin })
  return {
    data: {
      counts: await countServers(db, actor),
      newest: await present(own.limit(CARDS)),
      needing_attention: await present(
        own.where(NEEDS_ATTENTION).clearOrderBy().orderBy(MOST_URGENT_FIRST).limit(WARNINGS),
      ),
      is_paused: await isHeld(db),
    },
  }
}

/** From the watcher's survey, so that open dashboards cost the nodes nothing. */
export function liveFiguresOf(db: Database, actor: Actor): Promise<LiveFigures[]> {
  const newest = db.query
    .selectFrom('servers')
    .select('id')
    .where(ownedBy(actor))
    .orderBy('id', 'desc')
    .limit(CARDS)
  return db.query
    .selectFrom('servers')
    .innerJoin('server_readings', 'server_readings.server_id', 'servers.id')
    .innerJoin('node_health', 'node_health.node_id', 'servers.node_id')
    .select(['uuid', 'server_readings.cpu_used', 'server_readings.memory_used'])
    .where('id', 'in', newest)
    .where((is) => is.and({ power: 'running' as const, online: true }))
    .where('status', 'is', null)
    .execute()
}

function countServers(db: Database, owner: Actor): Promise<ServerCounts> {
  const counts = COUNTED_STATES.map((state) =>
    sql<number>`count(*) filter (where ${IS[state]})`.as(state),
  )
  return db.query
    .selectFrom('servers')
    .innerJoin('server_readings', 'server_readings.server_id', 'servers.id')
    .leftJoin('node_health', 'node_health.node_id', 'servers.node_id')
    .select([sql<number>`count(*)`.as('total'), ...counts])
    .where(ownedBy(owner))
    .executeTakeFirstOrThrow()
}

function isCountedAs(state: CountedState): RawBuilder<boolean> {
  return sql`exists (
    select from server_readings
    left join node_health on node_health.node_id = servers.node_id
    where server_readings.server_id = servers.id and ${IS[state]}
  )`
}

function searched(
  db: Database,
  query: { 'filter[*]': string | null; 'filter[name]': string | null },
): ServerQuery {
  let rows = servers(db)
  if (query['filter[*]']) rows = rows.where(matchesSearch(query['filter[*]']))
  if (query['filter[name]']) rows = rows.where(contains(query['filter[name]'], 'name'))
  return rows
}
