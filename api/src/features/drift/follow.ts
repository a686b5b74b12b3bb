/** Takes a server to the node that its VM was moved to. */

import type { Database } from '../../database/database.ts'
import { record } from '../activity/store.ts'
import { lockAddresses } from '../ipam/pool-store.ts'
import { rehome } from '../moves/endings.ts'
import { obstacleToFollowing } from '../moves/recorded.ts'
import { CAPACITIES, spare } from '../nodes/capacity.ts'
import { nodeById } from '../nodes/store.ts'
import type { ServerRow } from '../servers/store.ts'
import { difference } from './compare.ts'
import { replaceFindings } from './findings.ts'
import { askForInspection, dropInspection } from './inspections.ts'
import type { Place } from './search.ts'

/** Gives what is in the way, or null once it is done. Call it with both nodes and the server locked. */
export async function follow(
  db: Database,
  server: ServerRow,
  from: Place,
  to: Place,
): Promise<string | null> {
  await db.lock('vmids')
  await lockAddresses(db)
  const obstacle = await obstacleToFollowing(db, server, to)
  if (obstacle !== null) return obstacle

  // Its backups stay filed under the node that has them: nothing says that the new one sees them.
  await rehome(db, server, to.id)
  const summary = `Followed the server ${server.name} from ${from.name} to ${to.name}, where it was moved outside the panel`
  await record(db, null, { event: 'drift.follow', summary, changed: ['drift'] })

  const slot = { node_id: to.id, vmid: server.vmid }
  await dropInspection(db, server)
  await askForInspection(db, slot)
  // The VM takes up the room already, so the lack of it is no obstacle.
  const reports = (await isOverfull(db, to.id))
    ? [difference('overfull', to, slot.vmid, server)]
    : []
  await replaceFindings(db, slot, server, reports)
  return null
}

export async function isOverfull(db: Database, nodeId: number): Promise<boolean> {
  const node = await nodeById(db, nodeId)
  return CAPACITIES.some((capacity) => spare(node, capacity) < 0)
}
