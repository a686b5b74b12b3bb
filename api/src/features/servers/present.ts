import type { AdminServer, Limitation, PowerAction, PowerState, Server } from '@berth/contracts'
import { sql } from 'kysely'
import * as v from 'valibot'
import { compiledOnce } from '../../database/compiled.ts'
import type { Database } from '../../database/database.ts'
import { found } from '../../http/refusals.ts'
import type { Power } from '../../drivers/driver.ts'
import { latestOperations, type OperationRow, presentOperation } from '../../jobs/operations.ts'
import { reasonFor } from '../../jobs/verdict.ts'
import { presentBandwidth } from '../bandwidth/present.ts'
import { portSpeedOf } from '../bandwidth/throttle.ts'
import { addressesOf } from '../ipam/address-store.ts'
import { hostAddress } from '../ipam/guest-network.ts'
import { nodesById } from '../nodes/store.ts'
import { presentServerPlan } from '../plans/limits.ts'
import { plansOf } from '../plans/store.ts'
import { usersById } from '../users/store.ts'
import { forceStopAspect } from './aspects/force-stop.ts'
import { SERVER_JOBS } from './jobs/index.ts'
import { powerJob } from './jobs/power.ts'
import { lastSyncs, presentPendingChanges } from './last-sync.ts'
import type { ServerRow } from './store.ts'

const TRANSITIONS: Record<PowerAction, PowerState> = {
  start: 'starting',
  resume: 'starting',
  restart: 'restarting',
  reset: 'restarting',
  shutdown: 'shutting_down',
  kill: 'stopping',
  suspend: 'stopping',
}

export function powerState(
  { stale_aspects }: ServerRow,
  power: Power | null,
  latest: OperationRow | undefined,
): PowerState {
  if (power !== 'stopped' && stale_aspects.includes(forceStopAspect.name)) return 'stopping'
  if (latest?.kind !== 'power' || latest.finished_at !== null) return power ?? 'unknown'
  return TRANSITIONS[v.parse(powerJob.input, latest.input).action]
}

/** A fixed number of queries, however many rows. */
export async function presentServers(
  db: Database,
  rows: ServerRow[],
  { forAdmin }: { forAdmin: boolean },
): Promise<(Server & Pick<AdminServer, 'user_id' | 'vmid' | 'moving_to' | 'pending_changes'>)[]> {
  if (rows.length === 0) return []
  const ids = rows.map((row) => row.id)
  const addresses = await addressesOf(db, ids)
  const operations = await latestOperations(db, ids)
  const syncs = await lastSyncs(db, forAdmin ? ids : [])
  const surroundings = await surroundingsOf(db, ids)

  return rows.flatMap((row) => {
    const around = surroundings.get(row.id)
    // Deleted since the rows were read.
    if (!around) return []
    const operation = operations.get(row.id)
    const own = addresses.filter((address) => address.server_id === row.id)
    const primary = own.find((address) => address.type === 'ipv4') ?? own[0]
    return {
      id: row.uuid_short,
      internal_id: row.id,
      uuid: row.uuid,
      uuid_short: row.uuid_short,
      name: row.name,
      hostname: row.hostname,
      description: row.description,
      status: row.status,
      status_reason: row.status?.endsWith('_failed')
        ? reasonFor({ isAdmin: forAdmin }, row.status_reason)
        : null,
      suspended: row.suspended_at !== null,
      has_machine: row.machine === 'made',
      awaits_acceptance: row.awaits_acceptance,
      power: around.online === false ? 'unknown' : powerState(row, around.power, operation),
      restart_required: around.restart_required_since !== null && !row.awaits_acceptance,
      user_id: row.user_id,
      node_id: row.node_id,
      vmid: row.vmid,
      moving_to: forAdmin ? around.target : null,
      pending_changes: presentPendingChanges(row, syncs.get(row.id)),
      location: { short_code: around.short_code, description: around.description },
      simulated: around.simulated,
      limitations: around.limitations.filter((each) => forAdmin || concernsCustomer(each)),
      image: row.image,
      host_address: primary ? hostAddress({ ...primary, prefix: primary.cidr }).address : null,
      nameservers: row.nameservers ?? [],
      usages: { bandwidth: row.bandwidth_used },
      bandwidth: presentBandwidth(row, around),
      limits: {
        cpu: row.cpu,
        memory: row.memory,
        disk: row.disk,
        snapshots: row.snapshot_limit,
        backups: row.backup_limit,
        bandwidth: row.bandwidth_limit,
        port_speed: portSpeedOf(row),
        mac_address: row.mac_address,
        addresses: {
          ipv4: own.filter((address) => address.type === 'ipv4'),
          ipv6: own.filter((address) => address.type === 'ipv6'),
        },
      },
      operation: operation
        ? presentOperation(operation, SERVER_JOBS[operation.kind], { withDetail: forAdmin })
        : null,
      created_at: row.created_at.toISOString(),
    }
  })
}

export async function presentAdminServer(
  db: Database,
  row: ServerRow,
  include: readonly ('user' | 'node')[] | null,
): Promise<AdminServer> {
  const [server] = await presentAdminServers(db, [row], include)
  return found(server, 'server')
}

export async function presentAdminServers(
  db: Database,
  rows: ServerRow[],
  include: readonly ('user' | 'node')[] | null,
): Promise<AdminServer[]> {
  const users = include?.includes('user')
    ? await usersById(
        db,
        rows.map((row) => row.user_id),
      )
    : null
  const nodes = include?.includes('node')
    ? await nodesById(
        db,
        rows.map((row) => row.node_id),
      )
    : null
  const plans = await plansOf(db, rows)
  return (await presentServers(db, rows, { forAdmin: true })).map((server) => {
    const [user, node] = [users?.get(server.user_id), nodes?.get(server.node_id)]
    const plan = plans.get(server.internal_id)
    return {
      ...server,
      plan: plan ? presentServerPlan(plan, server.limits) : null,
      ...(user && { user: { data: user } }),
      ...(node && { node: { data: node } }),
    }
  })
}

/** The others would tell of the node's software and of how the provider has set it up. */
function concernsCustomer({ feature }: Limitation): boolean {
  return feature === 'speed_limit' || feature.startsWith('backup_')
}

interface Surroundings {
  short_code: string
  description: string | null
  simulated: boolean
  limitations: Limitation[]
  online: boolean | null
  power: Power | null
  restart_required_since: Date | null
  target: { id: number; name: string } | null
}

const readSurroundings = compiledOnce((db, ids: number[]) => {
  const target = sql<Surroundings['target']>`(
    select jsonb_build_object('id', id, 'name', name) from nodes where id = moving_to)`
  return db.query
    .selectFrom('servers')
    .innerJoin('server_readings', 'server_readings.server_id', 'servers.id')
    .innerJoin('nodes', 'nodes.id', 'servers.node_id')
    .innerJoin('locations', 'locations.id', 'nodes.location_id')
    .leftJoin('node_health', 'node_health.node_id', 'nodes.id')
    .select(['servers.id', 'short_code', 'locations.description', 'simulated', 'online', 'power'])
    .select(['restart_required_since', 'limitations'])
    .select(target.as('target'))
    .where('servers.id', '=', sql<number>`any(${ids})`)
})

async function surroundingsOf(db: Database, ids: number[]): Promise<Map<number, Surroundings>> {
  return new Map((await readSurroundings(db, ids)).map((row) => [row.id, row]))
}
