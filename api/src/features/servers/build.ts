import type { Parsed, updateServerBuild } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { inWords } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { type KeptSizes, keepSizes } from '../adoption/kept-sizes.ts'
import { rollOver } from '../bandwidth/accounting.ts'
import { isEcho } from '../bandwidth/echoes.ts'
import { portSpeedOf } from '../bandwidth/throttle.ts'
import { accountOf, saveAccount, saveUsage } from '../bandwidth/usage.ts'
import { addressesOf } from '../ipam/address-store.ts'
import { replaceAddresses } from '../ipam/replace-addresses.ts'
import { requireFeature } from '../nodes/limitations.ts'
import { lockWithNodes } from '../moves/holds.ts'
import { buildFrom } from '../plans/limits.ts'
import { requestedPlan } from '../plans/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { assertNotBeingDeleted, serverFor } from './access.ts'
import type { Aspect } from './aspects/aspect.ts'
import { diskAspect, hardwareAspect } from './aspects/hardware.ts'
import { requestSync } from './aspects/stale.ts'
import { assertDiskDoesNotShrink, diskCannotShrink, measureDisk } from './least-disk.ts'
import { requireRoomToGrow, wholeMib } from './room.ts'
import type { ServerRow } from './store.ts'

type Build = Parsed<typeof updateServerBuild, 'body'>

/** Each column of a build, what the log calls it, and the aspect that takes it to the VM. */
const PARTS = [
  { column: 'plan_id', name: 'plan', aspect: null },
  { column: 'cpu', name: 'CPU', aspect: hardwareAspect },
  { column: 'memory', name: 'memory', aspect: hardwareAspect },
  { column: 'disk', name: 'disk', aspect: diskAspect },
  { column: 'port_speed', name: 'port speed', aspect: hardwareAspect },
  { column: 'bandwidth_limit', name: 'bandwidth limit', aspect: null },
  { column: 'bandwidth_used', name: 'bandwidth usage', aspect: null },
  { column: 'backup_limit', name: 'backup limit', aspect: null },
  { column: 'snapshot_limit', name: 'snapshot limit', aspect: null },
] as const satisfies { column: keyof ServerRow; name: string; aspect: Aspect | null }[]

const AWAITS_ACCEPTANCE = 'The change waits until an admin accepts the server'

type Columns = Pick<ServerRow, (typeof PARTS)[number]['column']>

/**
 * Recorded at once, whatever the server is doing. Only a smaller disk needs its node to answer. A
 * billing system cannot wait for that, and may send back a usage that it has just read.
 */
export async function changeBuild(
  services: Services,
  actor: Actor,
  serverId: string,
  request: Build,
  { fromBilling = false } = {},
): Promise<ServerRow> {
  const { db } = services
  const seen = await serverFor(db, actor, serverId, 'view')
  const plan = request.plan_id ? await requestedPlan(db, request.plan_id) : null
  const disk = request.disk ?? plan?.limits.disk ?? seen.disk
  const measured = fromBilling ? null : await measureDisk(services, seen, disk)
  return db.transaction(async () => {
    const locked = await lockWithNodes(db, seen.id)
    assertNotBeingDeleted(locked)
    const server = await inThisMonth(db, locked)
    const build = plan ? buildFrom(plan, request, await addressesOf(db, [server.id])) : request
    const wanted = columnsFor(server, build)
    if (fromBilling) {
      if (wanted.disk < server.disk) throw diskCannotShrink(server.disk)
      if (isEcho(server, wanted.bandwidth_used, Date.now())) {
        wanted.bandwidth_used = server.bandwidth_used
      }
    }
    // A billing system's or a plan's speed is kept, for a node that can apply it.
    if (!fromBilling && !plan && wanted.port_speed && wanted.port_speed !== server.port_speed) {
      await requireFeature(db, server.node_id, 'speed_limit', 'port_speed')
    }
    await assertDiskDoesNotShrink(db, server, wanted.disk, measured)
    await requireRoomToGrow(db, server, wanted)
    if (server.moving_to !== null) {
      await requireRoomToGrow(db, { ...server, node_id: server.moving_to }, wanted)
    }
    await keepSizes(db, server, sizesNamedIn(build, wanted))

    const parts = PARTS.filter(({ column }) => wanted[column] !== server[column])
    const names: string[] = parts.map(({ name }) => name)
    const isReaddressed = await replaceAddresses(db, server, build)
    if (isReaddressed) names.push('addresses')
    if (names.length === 0) return server

    const aspects = parts.flatMap(({ aspect }) => aspect ?? [])
    if (aspects.length > 0) await requestSync(db, server, aspects)
    const summary = `Changed the ${inWords(names)}`
    await record(db, actor, { event: 'server.build', summary, server })
    // A billing system is told only that it succeeded.
    if (server.awaits_acceptance && (aspects.length > 0 || isReaddressed)) {
      await record(db, null, { event: 'server.build', summary: AWAITS_ACCEPTANCE, server })
    }
    return saveUsage(db, server, wanted)
  })
}

/** The columns as they are to be. Whatever repeats what the API shows keeps its stored value. */
function columnsFor(server: ServerRow, build: Build): Columns {
  const size = (capacity: 'memory' | 'disk'): number => {
    const asked = wholeMib(build[capacity] ?? server[capacity])
    return asked === wholeMib(server[capacity]) ? server[capacity] : asked
  }
  const {
    plan_id = server.plan_id,
    port_speed = portSpeedOf(server),
    bandwidth_limit = server.bandwidth_limit,
    backup_limit = server.backup_limit,
    snapshot_limit = server.snapshot_limit,
  } = build
  const keepsSpeed = (port_speed || null) === portSpeedOf(server)
  return {
    plan_id,
    cpu: build.cpu ?? server.cpu,
    memory: size('memory'),
    disk: size('disk'),
    port_speed: keepsSpeed ? server.port_speed : (port_speed ?? 0),
    // Billing modules send 0 for unlimited.
    bandwidth_limit: bandwidth_limit || null,
    bandwidth_used: build.bandwidth_usage ?? server.bandwidth_used,
    backup_limit,
    snapshot_limit,
  }
}

/** Even one that repeats the stored size, which during an adoption is only a placeholder. */
function sizesNamedIn(build: Build, wanted: Columns): KeptSizes {
  const named = (['cpu', 'memory', 'disk'] as const).filter(
    (size) => typeof build[size] === 'number',
  )
  return Object.fromEntries(named.map((size) => [size, wanted[size]]))
}

/** Or a reset that is due would wipe out the usage that is being set. */
async function inThisMonth(db: Database, server: ServerRow): Promise<ServerRow> {
  const account = accountOf(server)
  const current = rollOver(account, Date.now())
  return current === account ? server : saveAccount(db, server, current)
}
