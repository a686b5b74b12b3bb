import type { Node } from '@berth/contracts'

export const CAPACITIES = ['memory', 'disk'] as const
export type Capacity = (typeof CAPACITIES)[number]

/** Physical size plus the overallocation percentage, in whole bytes. */
function capacityOf(physical: number, overallocate: number): number {
  const capacity = (BigInt(physical) * BigInt(100 + overallocate)) / 100n
  return Math.min(Number(capacity), Number.MAX_SAFE_INTEGER)
}

export function capacitiesOf(
  node: Pick<Node, Capacity | `${Capacity}_overallocate`>,
): Pick<Node, `${Capacity}_capacity`> {
  return {
    memory_capacity: capacityOf(node.memory, node.memory_overallocate),
    disk_capacity: capacityOf(node.disk, node.disk_overallocate),
  }
}

export type Allocation = Pick<Node, `${Capacity}_${'capacity' | 'allocated'}`>

/** Negative when more is allocated than the node has. */
export function spare(node: Allocation, capacity: Capacity): number {
  return node[`${capacity}_capacity`] - node[`${capacity}_allocated`]
}
