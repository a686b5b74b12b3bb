import { THROTTLED_SPEED } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { carriesMarker } from '../../drivers/driver.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import { nodeCan } from '../nodes/limitations.ts'
import type { ServerRow } from '../servers/store.ts'

const BYTES_PER_MEGABIT = 125_000

/** In Mbit/s, the throttle aside; null for unlimited. */
export function portSpeedOf({ port_speed, own_speed_limit: own }: ServerRow): number | null {
  if (port_speed !== null) return port_speed || null
  return own === null ? null : Math.max(1, Math.round(own / BYTES_PER_MEGABIT))
}

/** The speed limit that the VM's adapter should have. */
export async function speedLimitFor(
  context: StepContext,
  server: ServerRow,
): Promise<number | null> {
  const isNoted = server.port_speed !== null || hasReplacedAdapter(server)
  return speedLimitGiven(
    server,
    isNoted ? server.own_speed_limit : await noteOwnSpeedLimit(context),
  )
}

/** What a sync would leave on an adapter that has this limit now. It asks no node. */
export async function speedLimitOver(
  db: Database,
  server: ServerRow,
  present: number | null,
): Promise<number | null> {
  if (!(await nodeCan(db, server.node_id, 'speed_limit'))) return present
  return speedLimitGiven(server, ownSpeedLimit(server, present))
}

/** As `speedLimitFor`, where the adapter's own limit is known. */
export function speedLimitGiven(server: ServerRow, own: number | null): number | null {
  const full = server.port_speed === null ? own : server.port_speed * BYTES_PER_MEGABIT || null
  return server.throttled ? Math.min(full ?? THROTTLED_SPEED, THROTTLED_SPEED) : full
}

/**
 * Any limit that the adapter has now, other than the throttle, is its template's or an admin's. It
 * is noted, to come back when the throttle lifts or after the VM's configuration is replaced.
 */
export async function noteOwnSpeedLimit(context: StepContext): Promise<number | null> {
  const { vmid, own_speed_limit: noted } = context.server
  const machine = await (await context.driver()).inspect(vmid)
  const isOurs = machine !== null && carriesMarker(machine, context.machine.marker)
  const own = isOurs ? ownSpeedLimit(context.server, machine.speedLimit) : noted
  if (own !== noted) await context.save({ own_speed_limit: own })
  return own
}

/** Going by the limit that the adapter has now, which may be the throttle. */
export function ownSpeedLimit(server: ServerRow, found: number | null): number | null {
  return isThrottle(found) ? server.own_speed_limit : found
}

export function isThrottle(speedLimit: number | null): boolean {
  return Math.round(speedLimit ?? 0) === THROTTLED_SPEED
}

/** A template's limit counts only for a server without one, and a snapshot's never. */
function hasReplacedAdapter({
  operation_status: status,
  own_speed_limit: own,
}: ServerRow): boolean {
  return status === 'installing' ? own !== null : status !== null
}
