import { randomUUID } from 'node:crypto'
import type { AdoptionOrder, InstallOrder } from '@berth/contracts'
import type { Insertable } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { ServerTable } from '../../database/tables.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { assignAddresses } from '../ipam/assignment.ts'
import { inBinaryUnits } from '../nodes/capacity.ts'
import { lockNode, type NodeRow } from '../nodes/store.ts'
import { holdTemplate } from '../templates/store.ts'
import { beginInstall } from './install.ts'
import { requireRoom, wholeMib } from './room.ts'
import { refuseViolations, type ServerRow, serverRow, servers } from './store.ts'
import { claimVmid } from './vmids.ts'

/** Records the server with all that it takes up, and queues its install. It never asks the node. */
export function orderServer(
  services: Services,
  author: Author,
  order: InstallOrder,
): Promise<ServerRow> {
  const { db, installation } = services
  const { limits } = order
  const sizes = { cpu: limits.cpu, memory: wholeMib(limits.memory), disk: wholeMib(limits.disk) }

  return db.transaction(async () => {
    const node = await lockNode(db, order.node_id)
    if (!node) throw invalid('node_id', 'There is no such node.')
    const template = await holdTemplate(db, node.id, order.template_uuid, { withHidden: true })
    if (!template) throw invalid('template_uuid', `${node.name} has no such template.`)
    if (sizes.disk < template.disk) {
      const needed = inBinaryUnits(template.disk, 'ceil')
      throw invalid('limits.disk', `${template.name} needs a disk of at least ${needed}.`)
    }
    await requireRoom(db, node.id, sizes)

    const server = await insertServer(db, node, order, {
      vmid: await claimVmid(db, node.cluster_id, order.vmid),
      vmid_is_automatic: order.vmid === null,
      hostname: order.hostname,
      ...sizes,
      ssh_keys: order.ssh_keys ?? [],
    })
    await assignAddresses(db, server, limits)

    const sealedPassword = installation.vault.seal(order.account_password)
    await beginInstall(
      services,
      author,
      server,
      template,
      sealedPassword,
      order.start_on_completion,
    )
    const summary = 'Created the server'
    await record(db, author, { event: 'server.create', summary, server, changed: ['address'] })
    return serverRow(db, server.id)
  })
}

type MachineColumns = Pick<
  Insertable<ServerTable>,
  | 'vmid'
  | 'vmid_is_automatic'
  | 'hostname'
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
  { user_id, name, description, limits }: InstallOrder | AdoptionOrder,
  machine: MachineColumns,
): Promise<ServerRow> {
  const server = await db.query
    .insertInto('servers')
    .values({
      uuid: await unusedUuid(db),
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
    .returningAll()
    .executeTakeFirstOrThrow()
    .catch(refuseViolations)
  await db.query.insertInto('server_readings').values({ server_id: server.id }).execute()
  return server
}

/** Its first 8 characters are an id too, and at 10,000 servers those do collide. */
async function unusedUuid(db: Database): Promise<string> {
  const uuid = randomUUID()
  const taken = await servers(db).where('uuid_short', '=', uuid.slice(0, 8)).executeTakeFirst()
  return taken ? unusedUuid(db) : uuid
}
