/** A disk never shrinks, but growth that has not reached it can be taken back. */

import type { Database } from '../../database/database.ts'
import { invalid, type Refusal } from '../../http/refusals.ts'
import { inBinaryUnits } from '../../http/wording.ts'
import { type OperationRow, runningOperation, serverBusy } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { diskAspect } from './aspects/hardware.ts'
import { wholeMib } from './room.ts'
import type { ServerRow } from './store.ts'

/** The size that the disk really has. The node is asked only if growth is to be taken back. */
export async function measureDisk(
  services: Services,
  server: ServerRow,
  wanted: number,
): Promise<number | null> {
  if (wanted >= wholeMib(server.disk) || !mayAwaitGrowth(server)) return null
  const driver = await reachableDriver(services, server.node_id)
  const machine = await driver.adoption.describe(server.vmid)
  return machine?.disks.find(({ id }) => id === server.disks[0])?.bytes ?? null
}

/** Call it with the server locked. */
export async function assertDiskDoesNotShrink(
  db: Database,
  server: ServerRow,
  wanted: number,
  measured: number | null,
): Promise<void> {
  if (wanted >= server.disk) return
  const running = await runningOperation(db, server.id)
  // It may be growing the disk at this moment.
  if (running && (syncsDisk(running) || mayAwaitGrowth(server))) throw serverBusy()
  const least = measured !== null && mayAwaitGrowth(server) ? wholeMib(measured) : server.disk
  if (wanted < least) throw diskCannotShrink(least)
}

export function diskCannotShrink(least: number): Refusal {
  const size = inBinaryUnits(least, 'ceil')
  return invalid('disk', `A disk cannot shrink, and this one has ${size}.`)
}

function syncsDisk({ kind, steps }: OperationRow): boolean {
  return kind === 'sync' && steps.includes(diskAspect.name)
}

function mayAwaitGrowth({ machine, awaits_acceptance, stale_aspects }: ServerRow): boolean {
  return machine === 'made' && (awaits_acceptance || stale_aspects.includes(diskAspect.name))
}
