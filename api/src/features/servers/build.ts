import type { Parsed, updateServerBuild } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import { record } from '../activity/store.ts'
import { rollOver } from '../bandwidth/accounting.ts'
import { portSpeedOf } from '../bandwidth/throttle.ts'
import { accountOf, saveAccount, saveUsage } from '../bandwidth/usage.ts'
import { replaceAddresses } from '../ipam/replace-addresses.ts'
import { inBinaryUnits } from '../nodes/capacity.ts'
import { lockNode } from '../nodes/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { assertNotBeingDeleted, serverFor } from './access.ts'
import type { Aspect } from './aspects/aspect.ts'
import { diskAspect, hardwareAspect } from './aspects/hardware.ts'
import { requestSync } from './aspects/stale.ts'
import { requireRoomToGrow, wholeMib } from './room.ts'
import type { ServerRow } from './store.ts'

type Build = Parsed<typeof updateServerBuild, 'body'>

/** Each column of a build, what the log calls it, and the aspect that takes it to the VM. */
const PARTS = [
  { column: 'cpu', name: 'CPU', aspect: hardwareAspect },
  { column: 'memory', name: 'memory', aspect: hardwareAspect },
  { column: 'disk', name: 'disk', aspect: diskAspect },
  { column: 'port_speed', name: 'port speed', aspect: hardwareAspect },
  { column: 'bandwidth_limit', name: 'bandwidth limit', aspect: null },
  { column: 'bandwidth_used', name: 'bandwidth usage', aspect: null },
  { column: 'backup_limit', name: 'backup limit', aspect: null },
  { column: 'snapshot_limit', name: 'snapshot limit', aspect: null },
] as const satisfies { column: keyof ServerRow; name: string; aspect: Aspect | null }[]

type Columns = Pick<ServerRow, (typeof PARTS)[number]['column']>

/** Recorded at once, whatever the server is doing and whether or not its node answers. */
export function changeBuild(
  db: Database,
  actor: Actor,
  serverId: string,
  build: Build,
): Promise<ServerRow> {
  return db.transaction(async () => {
    await lockNode(db, (await serverFor(db, actor, serverId, 'view')).node_id)
    const locked = await serverFor(db, actor, serverId, 'view', { lock: true })
    assertNotBeingDeleted(locked)
    const server = await inThisMonth(db, locked)
    const wanted = columnsFor(server, build)
    assertDiskDoesNotShrink(server, wanted.disk)
    await requireRoomToGrow(db, server, wanted)

    const parts = PARTS.filter(({ column }) => wanted[column] !== server[column])
    const names: string[] = parts.map(({ name }) => name)
    if (await replaceAddresses(db, server, build)) names.push('addresses')
    if (names.length === 0) return server

    const aspects = parts.flatMap(({ aspect }) => aspect ?? [])
    if (aspects.length > 0) await requestSync(db, server, aspects)
    const summary = `Changed the ${new Intl.ListFormat('en-GB').format(names)}`
    await record(db, actor, { event: 'server.build', summary, server })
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
    port_speed = portSpeedOf(server),
    bandwidth_limit = server.bandwidth_limit,
    backup_limit = server.backup_limit,
    snapshot_limit = server.snapshot_limit,
  } = build
  const keepsSpeed = (port_speed || null) === portSpeedOf(server)
  return {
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

function assertDiskDoesNotShrink(server: ServerRow, disk: number): void {
  if (disk >= server.disk) return
  const size = inBinaryUnits(server.disk, 'ceil')
  throw invalid('disk', `A disk cannot shrink, and this one has ${size}.`)
}

/** Or a reset that is due would wipe out the usage that is being set. */
async function inThisMonth(db: Database, server: ServerRow): Promise<ServerRow> {
  const account = accountOf(server)
  const current = rollOver(account, Date.now())
  return current === account ? server : saveAccount(db, server, current)
}
