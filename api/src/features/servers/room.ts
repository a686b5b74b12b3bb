import { MIB } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import { CAPACITIES, type Capacity, inBinaryUnits, spare } from '../nodes/capacity.ts'
import { nodeById } from '../nodes/store.ts'

type Sizes = Record<Capacity, number>

/** A hypervisor takes no finer size. */
export function wholeMib(bytes: number): number {
  return bytes - (bytes % MIB)
}

/** For a new server. Call it with the node locked. */
export async function requireRoom(db: Database, nodeId: number, sizes: Sizes): Promise<void> {
  const node = await nodeById(db, nodeId)
  for (const capacity of CAPACITIES) {
    const left = Math.max(0, spare(node, capacity))
    if (sizes[capacity] <= left) continue
    const problem = `${node.name} has only ${inBinaryUnits(left, 'floor')} of ${capacity} left.`
    throw invalid(`limits.${capacity}`, problem)
  }
}

/** Even on an overfull node, a server may keep what it has. Call it with the node locked. */
export async function requireRoomToGrow(
  db: Database,
  server: Sizes & { node_id: number },
  sizes: Sizes,
): Promise<void> {
  const node = await nodeById(db, server.node_id)
  for (const capacity of CAPACITIES) {
    const most = server[capacity] + Math.max(0, spare(node, capacity))
    if (sizes[capacity] <= most) continue
    const size = inBinaryUnits(most, 'floor')
    throw invalid(capacity, `${node.name} can give this server at most ${size} of ${capacity}.`)
  }
}
