/** What only the two nodes can say about a move. Never call this inside a transaction. */

import type { Node } from '@berth/contracts'
import type { Driver } from '../../drivers/driver.ts'
import { listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { archiveOf, backupsOf } from '../backups/store.ts'
import { machineOf } from '../servers/machine-ref.ts'
import type { ServerRow } from '../servers/store.ts'

/** Fails with a `DriverError` if either node does not answer. */
export async function askedObstacles(
  services: Services,
  server: ServerRow,
  node: Node,
): Promise<string[]> {
  const { drivers, installation } = services
  const source = await drivers.forNode(server.node_id)
  const target = await drivers.forNode(node.id)
  const refusals = await source.migration.obstacles(machineOf(installation, server), target)
  const obstacles = refusals.map(({ message }) => message)
  // Nothing else matters then.
  if (refusals.some(({ code }) => code === 'unrelated_target')) return obstacles

  const stranded = await strandedBackups(services, server, target)
  if (stranded.length > 0) {
    obstacles.push(
      `${node.name} cannot reach these backups: ${listed(stranded)}. Delete them, or share their storage between the nodes.`,
    )
  }
  return [...new Set([...obstacles, ...(await lackOfOwnBridge(server, node, target))])]
}

/** Those that would be left where nothing could restore them. One that is lost already is not. */
async function strandedBackups(
  services: Services,
  server: ServerRow,
  target: Driver,
): Promise<{ name: string }[]> {
  const finished = backupsOf(services.db, server).where('state', '=', 'succeeded')
  const stranded = []
  for (const backup of await finished.orderBy('id').execute()) {
    const archive = archiveOf(services, server, backup)
    if (await target.backups.find(archive)) continue
    const keeper = await services.drivers.forNode(backup.node_id)
    if (await keeper.backups.find(archive)) stranded.push(backup)
  }
  return stranded
}

/** An adopted server keeps its bridge, wherever it goes. */
async function lackOfOwnBridge(
  { own_bridge: bridge }: ServerRow,
  node: Node,
  target: Driver,
): Promise<string[]> {
  if (bridge === null || bridge === node.network) return []
  const { members } = await target.discovery.cluster()
  const member =
    members.length === 1 ? members[0] : members.find(({ name }) => name === node.cluster)
  if (member?.bridges.includes(bridge)) return []
  return [`The target has no bridge named "${bridge}". Create it there.`]
}
