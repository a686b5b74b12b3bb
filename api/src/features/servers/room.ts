import { MIB } from '@berth/contracts'
import { compiledOnce } from '../../database/compiled.ts'
import type { Database } from '../../database/database.ts'
import { found, invalid } from '../../http/refusals.ts'
import { counted, inBinaryUnits } from '../../http/wording.ts'
import {
  type Allocation,
  CAPACITIES,
  type Capacity,
  capacitiesOf,
  spare,
} from '../nodes/capacity.ts'
import { allocated } from '../nodes/store.ts'

export type Sizes = Record<Capacity | 'cpu', number>

export interface Room extends Allocation {
  name: string
  /** Null until the node has been reached. */
  cores: number | null
}

/** A hypervisor takes no finer size. */
export function wholeMib(bytes: number): number {
  return bytes - (bytes % MIB)
}

/** For a new server. Call it with the node locked. */
export async function requireRoom(db: Database, nodeId: number, sizes: Sizes): Promise<void> {
  const lack = lackOfRoom(await roomOn(db, nodeId), sizes)
  if (lack) throw invalid(`limits.${lack.size}`, lack.problem)
}

/** The first size of a new server that the node cannot give. */
export function lackOfRoom(
  node: Room,
  sizes: Sizes,
): { size: keyof Sizes; problem: string } | null {
  const tooFew = lackOfCores(node, sizes.cpu)
  if (tooFew) return { size: 'cpu', problem: tooFew }
  for (const capacity of CAPACITIES) {
    const left = Math.max(0, spare(node, capacity))
    if (sizes[capacity] <= left) continue
    const problem = `${node.name} has only ${inBinaryUnits(left, 'floor')} of ${capacity} left.`
    return { size: capacity, problem }
  }
  return null
}

/** Even on an overfull node, a server may keep what it has. Call it with the node locked. */
export async function requireRoomToGrow(
  db: Database,
  server: Sizes & { node_id: number },
  sizes: Sizes,
): Promise<void> {
  const node = await roomOn(db, server.node_id)
  const tooFew = sizes.cpu > server.cpu && lackOfCores(node, sizes.cpu)
  if (tooFew) throw invalid('cpu', tooFew)
  for (const capacity of CAPACITIES) {
    const most = server[capacity] + Math.max(0, spare(node, capacity))
    if (sizes[capacity] <= most) continue
    const size = inBinaryUnits(most, 'floor')
    throw invalid(capacity, `${node.name} can give this server at most ${size} of ${capacity}.`)
  }
}

/** Servers share cores, but a VM with more than its node has would not start. */
function lackOfCores({ name, cores }: Room, cpu: number): string | null {
  return cores !== null && cores < cpu ? `${name} has only ${counted(cores, 'core')}.` : null
}

const readRoom = compiledOnce((db, nodeId: number) =>
  db.query
    .selectFrom('nodes')
    .leftJoin('node_health', 'node_id', 'id')
    .select(['name', 'cores', 'memory', 'memory_overallocate', 'disk', 'disk_overallocate'])
    .select([allocated('memory').as('memory_allocated'), allocated('disk').as('disk_allocated')])
    .where('id', '=', nodeId),
)

async function roomOn(db: Database, nodeId: number): Promise<Room> {
  const node = found((await readRoom(db, nodeId))[0], 'node')
  return { ...node, ...capacitiesOf(node) }
}
