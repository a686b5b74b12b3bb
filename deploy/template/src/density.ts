import type { Location } from '@berth/contracts'
import { formatNumber } from '@berth/ui'

/** Null for a location without nodes. */
export function serversPerNode(
  location: Pick<Location, 'nodes_count' | 'servers_count'>,
): string | null {
  const { nodes_count: nodes, servers_count: servers } = location
  return nodes === 0 ? null : formatNumber(servers / nodes, 1)
}
