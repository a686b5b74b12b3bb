import { randomUUID } from 'node:crypto'
import type { AdoptionOrder, InstallOrder, ServerOrder } from '@berth/contracts'
import type { Insertable } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { ServerTable } from '../../database/tables/servers.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { assignAddresses } from '../ipam/assignment.ts'
import { isInMaintenance } from '../moves/maintenance-store.ts'
import { lockNode, type NodeRow } from '../nodes/store.ts'
import { place } from '../placement/place.ts'
import { limitsFrom } from '../plans/limits.ts'
import { requestedPlan } from '../plans/store.ts'
import { lackOfDisk } from '../templates/least-disk.ts'
import { holdTemplate } from '../templates/store.ts'
import { beginInstall } from './install.ts'
import { requireRoom, wholeMib } from './room.ts'
import { refuseViolations, type ServerRow, serverRow } from './store.ts'
import { claimVmid } from './vmids.ts'

type Limits = InstallOrder['limits']

/** Records the server with all that it takes up, and queues its install. It never asks a node. */
export function orderServer(
  services: Services,
  author: Author,
  order: ServerOrder,
): Promise<ServerRow> {
  const { db } = services
  return db.transaction(async () => {
    const asked = await limitsOf(db, order)
    const limits = { ...asked, memory: wholeMib(asked.memory), disk: wholeMib(asked.disk) }
    if ('node_id' in order) return orderOnNode(services, author, { ...order, limits })
    return place(db, order.location_id, { ...order, limits }, (spot) =>
      orderOnNode(services, author, { ...order, ...spot, limits }),
    )
  })
}

async function limitsOf(db: Database, order: ServerOrder): Promise<Limits> {
  if ('plan_id' in order) return limitsFrom(await requestedPlan(db, order.plan_id), order.limits)
  const { address_ids, ipv4_count, ipv6_count } = order.limits
  const namesAddresses = Boolean(address_ids?.length) || ipv4_count !== null || ipv6_count !== null
  // Whoever leaves the node to Berth cannot know its addresses, and still wants a reachable server.
  return 'node_id' in order || namesAddresses ? order.limits : { ...order.limits, ipv4_count: 1 }
}

async function orderOnNode(
  services: Services,
  author: Author,
  order: InstallOrder & { plan_id?: number },
): Promise<ServerRow> {
  const { db, installation } = services
  const { cpu, memory, disk } = order.limits
  const node = await lockNode(db, order.node_id)
  if (!node) throw invalid('node_id', 'There is no such node.')
  if (await isInMaintenance(db, node.id)) {
    throw invalid('node_id', `${node.name} is in maintenance.`)
  }
  const template = await holdTemplate(db, node.id, order.template_uuid, { withHidden: true })
  if (!template) throw invalid('template_uuid', `${node.name} has no such template.`)
  const tooSmall = lackOfDisk(template, disk)
  if (tooSmall) throw invalid('limits.disk', tooSmall)
  await requireRoom(db, node.id, order.limits)

  const server = await insertServer(db, node, order, {
    vmid: await claimVmid(db, node.cluster_id, order.vmid),
    vmid_is_automatic: order.vmid === null,
    hostname: order.hostname,
    plan_id: order.plan_id,
    cpu,
    memory,
    disk,
    ssh_keys: order.ssh_keys ?? [],
  })
  await assignAddresses(db, server, order.limits)

  const sealedPassword = installation.vault.seal(order.account_password)
  await beginInstall(services, author, server, template, sealedPassword, order.start_on_completion)
  const summary = 'Created the server'
  await record(db, author, { event: 'server.create', summary, server, changed: ['address'] })
  return serverRow(db, server.id)
}

type MachineColumns = Pick<
  Insertable<ServerTable>,
  | 'vmid'
  | 'vmid_is_automatic'
  | 'hostname'
  | 'plan_id'
  | 'cpu'
  | 'memory'
  | 'disk'
  | 'ssh_keys'
  | 'awaits_acceptance'
>

/** What an install and an adoption record alike. Call it with the node locked. */
export async function insertServer(
  db: Database,
  node: NodeRow,
  order: InstallOrder | AdoptionOrder,
  machine: MachineColumns,
): Promise<ServerRow> {
  const { user_id, name, description, limits } = order
  const inserting = db.query
    .insertInto('servers')
    .values({
      uuid: randomUUID(),
      user_id,
      node_id: node.id,
      cluster_id: node.cluster_id,
      name,
      description,
      snapshot_limit: limits.snapshots,
      backup_limit: limits.backups,
      // Billing modules send 0 for unlimited.
      bandwidth_limit: limits.bandwidth || null,
      port_speed: limits.port_speed,
      ...machine,
    })
    // A UUID's first 8 characters are an id too, and at 10,000 servers those do collide.
    .onConflict((taken) => taken.column('uuid_short').doNothing())
    .returningAll()
  const server = await db.query
    .with('server', () => inserting)
    .with('reading', (query) =>
      query
        .insertInto('server_readings')
        .columns(['server_id'])
        .expression(query.selectFrom('server').select('id')),
    )
    .selectFrom('server')
    .selectAll()
    .executeTakeFirst()
    .catch(refuseViolations)
  return server ?? insertServer(db, node, order, machine)
}
