/**
 * Whether the database and the simulated nodes agree. It reads the tables and the simulator's own
 * state, and shares no code with the drivers, the jobs or the reconciler, which it is there to judge.
 */

import type { Database } from '../../database/database.ts'
import { aboutBackups, strayArchives } from './backups.ts'
import { aboutMachine, strayMachines } from './machines.ts'
import { type NodeView, type Records, readRecords, type ServerRecord } from './records.ts'

/**
 * Each disagreement as a sentence. Ask once all work has ended: what is still running, waiting to
 * be applied or waiting to be swept counts too. `nodes` is keyed by the nodes' ids, and servers on
 * any other are passed over. A VM that was kept when its server was forgotten counts as leaked.
 */
export async function disagreements(
  db: Pick<Database, 'query'>,
  nodes: ReadonlyMap<number, NodeView>,
): Promise<string[]> {
  const records = await readRecords(db)
  const ofServers = records.servers.flatMap((server) => {
    const node = nodes.get(server.node_id)
    if (!node) return []
    const found = [
      ...unfinished(server),
      ...aboutMachine(records, server, node),
      ...aboutBackups(records, server, nodes),
    ]
    return found.map((problem) => `Server ${server.uuid_short} (VM ${server.vmid}) ${problem}.`)
  })
  return [...ofServers, ...new Set([...nodes.values()].flatMap((node) => strays(records, node)))]
}

function strays(records: Records, node: NodeView): string[] {
  return [...strayMachines(records, node), ...strayArchives(records, node)]
}

function unfinished(server: ServerRecord): string[] {
  const { running, operation_status: status, stale_aspects: stale, releasing } = server
  return [
    running !== null && `still runs its ${running}`,
    status !== null && !status.endsWith('_failed') && `is stuck in the status ${status}`,
    server.moving_to !== null && `still takes up room on node ${server.moving_to}`,
    server.is_move_unsettled && 'has an unsettled move',
    server.machine === 'made' && stale.length > 0 && `has yet to apply ${stale.join(', ')}`,
    server.machine !== 'requested' &&
      releasing.length > 0 &&
      `keeps ${releasing.join(', ')} out of use`,
  ].filter((problem) => problem !== false)
}
