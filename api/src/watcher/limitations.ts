import { type Limitation, whyNot } from '@berth/contracts'
import { type Database, json, NOW } from '../database/database.ts'
import { type Driver, DriverError } from '../drivers/driver.ts'
import { record } from '../features/activity/store.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import { lockNode, type NodeRow } from '../features/nodes/store.ts'
import { hardwareAspect } from '../features/servers/aspects/hardware.ts'
import { requestSync } from '../features/servers/aspects/stale.ts'
import type { Services } from '../services.ts'

/** Only a new kernel or version changes them, and finding them out is work for the node. */
const FRESH_MS = 15 * 60_000

export async function refreshLimitations(
  { db, log }: Services,
  driver: Driver,
  node: NodeRow,
): Promise<void> {
  if (Date.now() - (node.limitations_read_at?.getTime() ?? 0) < FRESH_MS) return
  try {
    const limitations = await driver.limitations()
    await db.transaction(() => saveLimitations(db, node.id, limitations))
  } catch (error) {
    // The last ones stand, and the next survey asks again.
    if (!(error instanceof DriverError)) throw error
    log.warn({ node: node.id, reason: error.message }, 'a node did not tell its limitations')
  }
}

async function saveLimitations(db: Database, id: number, limitations: Limitation[]): Promise<void> {
  const node = await lockNode(db, id)
  if (!node) return
  // It can have one only from before it first answered, and its consoles would not open.
  const losesCoterm = node.coterm_id !== null && whyNot({ limitations }, 'coterm') !== undefined
  await db.query
    .updateTable('nodes')
    .set({
      limitations: json(limitations),
      limitations_read_at: NOW,
      ...(losesCoterm && { coterm_id: null }),
    })
    .where('id', '=', id)
    .execute()
  if (losesCoterm) {
    const summary = `Detached the node ${node.name} from its coterm, which it cannot use`
    await record(db, null, { event: 'node.update', summary, changed: ['node', 'coterm'] })
  }
  if (featuresOf(limitations) === featuresOf(node.limitations)) return

  const servers = await db.query
    .selectFrom('servers')
    .select(['id', 'uuid', 'user_id', 'port_speed', 'throttled'])
    .where('node_id', '=', id)
    .orderBy('id')
    .execute()
  if (whyNot(node, 'speed_limit') && !whyNot({ limitations }, 'speed_limit')) {
    for (const server of servers.filter(({ port_speed, throttled }) => port_speed || throttled)) {
      await requestSync(db, server, [hardwareAspect])
    }
  }
  await announce(db, { resource: 'node' }, ...servers.map((server) => serverChange(server)))
}

function featuresOf(limitations: Limitation[]): string {
  return limitations.map(({ feature }) => feature).join()
}
