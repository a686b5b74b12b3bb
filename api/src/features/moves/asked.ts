/** What only the two nodes can say about a move. Never call this inside a transaction. */

import type { Node } from '@berth/contracts'
import type { Driver } from '../../drivers/driver.ts'
import { listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { archiveOf, type BackupRow, backupsOf } from '../backups/store.ts'
import type { DriverSource } from '../nodes/node-drivers.ts'
import { machineOf } from '../servers/machine-ref.ts'
import type { ServerRow } from '../servers/store.ts'

/** All that the questions need from the database, read once for any number of targets. */
export interface Inquiry extends Pick<Services, 'installation'> {
  server: ServerRow
  backups: BackupRow[]
  driverFor: DriverSource
}

export async function prepareInquiry(
  { db, drivers, installation }: Services,
  server: ServerRow,
  targets: Node[],
): Promise<Inquiry> {
  const finished = backupsOf(db, server).where('state', '=', 'succeeded')
  const backups = await finished.orderBy('id').execute()
  const nodeIds = [server, ...backups].map(({ node_id }) => node_id)
  const driverFor = await drivers.forNodes([...nodeIds, ...targets.map(({ id }) => id)])
  return { installation, server, backups, driverFor }
}

/** Fails with a `DriverError` if either node does not answer. */
export async function askedObstacles(inquiry: Inquiry, node: Node): Promise<string[]> {
  const { installation, server, driverFor } = inquiry
  const source = await driverFor(server.node_id)
  const target = await driverFor(node.id)
  const refusals = await source.migration.obstacles(machineOf(installation, server), target)
  const obstacles = refusals.map(({ message }) => message)
  // Nothing else matters then.
  if (refusals.some(({ code }) => code === 'unrelated_target')) return obstacles

  const stranded = await strandedBackups(inquiry, target)
  if (stranded.length > 0) {
    obstacles.push(
      `${node.name} cannot reach these backups: ${listed(stranded)}. Delete them, or share their storage between the nodes.`,
    )
  }
  return [...new Set([...obstacles, ...(await lackOfOwnBridge(server, node, target))])]
}

/** Those that would be left where nothing could restore them. One that is lost already is not. */
async function strandedBackups(inquiry: Inquiry, target: Driver): Promise<{ name: string }[]> {
  const stranded = []
  for (const backup of inquiry.backups) {
    const archive = archiveOf(inquiry, inquiry.server, backup)
    if (await target.backups.find(archive)) continue
    const keeper = await inquiry.driverFor(backup.node_id)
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
