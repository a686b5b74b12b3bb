import { join } from 'node:path'
import { GIB } from '@berth/contracts'
import type { Config } from '../../config.ts'
import type { Database } from '../../database/database.ts'
import type { Services } from '../../services.ts'
import { type SimulatedNode, startSimulatedNode } from '../../simulator/index.ts'
import { BACKUP_SERVER } from '../../simulator/inventory.ts'
import { peerNames } from '../../simulator/members.ts'
import { fieldsToAdd } from '../../simulator/node-fields.ts'
import { addToPool } from '../ipam/add-addresses.ts'
import { addPool } from '../ipam/pool-rules.ts'
import { addFoundIso } from '../isos/rules.ts'
import { addLocation } from '../locations/rules.ts'
import { addNode } from '../nodes/rules.ts'
import { addPlan } from '../plans/rules.ts'
import { saveSetting } from '../settings/store.ts'
import { addInGroups } from '../templates/in-groups.ts'

/** From the blocks set aside for documentation, which lead nowhere. */
const RANGES = [
  { starting_address: '192.0.2.10', ending_address: '192.0.2.250', cidr: 24, gateway: '192.0.2.1' },
  {
    starting_address: '2001:db8::10',
    ending_address: '2001:db8::ff',
    cidr: 64,
    gateway: '2001:db8::1',
  },
]

const PLANS = [
  { name: 'Small', scale: 1 },
  { name: 'Medium', scale: 2 },
  { name: 'Large', scale: 4 },
]

/** For a visitor to adopt. */
const HAND_MADE = ['tidy', 'dhcp', 'legacy'] as const

/** It takes any free port, so that demos run side by side; its record follows it there. */
export async function startDemoNode(db: Database, config: Config): Promise<SimulatedNode> {
  const node = await startSimulatedNode({
    directory: join(config.dataDir, 'simulated-node'),
    pace: 1 / config.demoSpeed,
    peers: peerNames(config.demoNodes),
    peerStorage: 'lvmthin',
  })
  for (const { host, port, fingerprint } of [node, ...node.peers]) {
    await db.query
      .updateTable('nodes')
      .set({ port })
      .where((is) => is.and({ fqdn: host, tls_fingerprint: fingerprint }))
      .execute()
  }
  return node
}

/** Adds the simulated node as an admin would add a real one. */
export async function seedDemo(services: Services, simulated: SimulatedNode): Promise<void> {
  const { db } = services
  const location = await addLocation(db, null, { short_code: 'demo', description: 'Demo location' })
  const members = [simulated, ...simulated.peers]
  // Backups follow a moving server only on a storage that its nodes share.
  const backupStorage = members.length > 1 ? BACKUP_SERVER.storage : simulated.backupStorage
  const node_ids = []
  for (const [index, member] of members.entries()) {
    const name = index === 0 ? 'Simulated node' : `Simulated node ${index + 1}`
    const settings = { location_id: location.id, name, backup_storage: backupStorage }
    node_ids.push(await addDemoNode(services, member, settings))
  }

  const pool = await addPool(db, null, { name: 'Demo addresses', node_ids })
  for (const range of RANGES) {
    const unused = { type: null, address: null, mac_address: null, server_id: null }
    await addToPool(db, null, pool.id, { is_bulk_action: true, ...unused, ...range })
  }
  await addDemoPlans(db)
  for (const [index, kind] of HAND_MADE.entries()) simulated.plant(5001 + index, kind)
  await saveSetting(db, 'community_url', 'https://example.com/community')
}

export async function addDemoPlans(db: Database): Promise<void> {
  for (const { name, scale } of PLANS) {
    const sizes = { cpu: scale, memory: scale * 2 * GIB, disk: scale * 20 * GIB }
    const allowances = { bandwidth: scale * 1024 * GIB, backups: scale, snapshots: scale }
    await addPlan(db, null, { name, limits: { ...sizes, ...allowances, ipv6_count: 1 } })
  }
}

/** With its templates and ISOs. Gives its id. */
export async function addDemoNode(
  services: Services,
  simulated: SimulatedNode,
  settings: { location_id: number; name: string; backup_storage: string },
): Promise<number> {
  const { db } = services
  const node = await addNode(services, null, {
    ...fieldsToAdd(simulated),
    ...settings,
    memory_overallocate: 0,
    disk_overallocate: 0,
  })
  // Labelled from the first page on, without waiting for the watcher to find out.
  await db.query.updateTable('nodes').set({ simulated: true }).where('id', '=', node.id).execute()

  const templates = simulated.templates.map((template) => ({
    ...template,
    os_family: 'linux' as const,
    login_user: template.loginUser,
    disk: template.diskBytes,
  }))
  await addInGroups(db, null, node.id, templates)

  // The last is left for an admin to add.
  for (const { name, fileName, bytes } of simulated.isos.slice(0, -1)) {
    const file = { storage: simulated.isoStorage, file_name: fileName, size: bytes }
    await addFoundIso(db, null, { node_id: node.id, name, ...file })
  }
  return node.id
}
