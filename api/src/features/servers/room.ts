import { MIB, type Node } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { counted, invalid } from '../../http/refusals.ts'
import { CAPACITIES, type Capacity, inBinaryUnits, spare } from '../nodes/capacity.ts'
import { nodeById } from '../nodes/store.ts'

type Sizes = Record<Capacity | 'cpu', number>

/** A hypervisor takes no finer size. */
export function wholeMib(bytes: number): number {
  return bytes - (bytes % MIB)
}

/** For a new server. Call it with the node locked. */
export async function requireRoom(db: Database, nodeId: number, sizes: Sizes): Promise<void> {
  const node = await nodeById(db, nodeId)
  await requireCores(db, node, sizes.cpu, 'limits.cpu')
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
  if (sizes.cpu > server.cpu) await requireCores(db, node, sizes.cpu, 'cpu')
  for (const capacity of CAPACITIES) {
    const most = server[capacity] + Math.max(0, spare(node, capacity))
    if (sizes[capacity] <= most) continue
    const size = inBinaryUnits(most, 'floor')
    throw invalid(capacity, `${node.name} can give this server at most ${size} of ${capacity}.`)
  }
}

/** Servers share cores, but a VM with more than its node has would not start. */
async function requireCores(db: Database, node: Node, cpu: number, field: string): Promise<void> {
  const tooFew = await db.query
    .selectFrom('node_health')
    .select('cores')
    .where('node_id', '=', node.id)
    .where('cores', '<', cpu)
    .executeTakeFirst()
  if (tooFew)
    throw invalid(field, `${node.name} has only ${counted(Number(tooFew.cores), 'core')}.`)
}
