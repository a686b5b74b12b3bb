import type { createNode, Node, Parsed, updateNode } from '@berth/contracts'
import { onViolation } from '../../database/constraints.ts'
import { carriesMarker, DriverError, noneIfElsewhere } from '../../drivers/driver.ts'
import { invalid } from '../../http/refusals.ts'
import { inBinaryUnits, listed } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { accessAfter } from './access.ts'
import { CAPACITIES, spare } from './capacity.ts'
import { refuseIfLimited } from './limitations.ts'
import { dropPreparedKey } from './prepared-keys.ts'
import { columnsOf, type NodeSettings, openDriver, sameAddress, settingsOf } from './settings.ts'
import { lockNode, nodeById, nodeRow } from './store.ts'
import { withTrialDriver } from './trial.ts'

export const LOCAL_NODE_EXISTS = "The panel's own machine has already been added."

function refuseBadReferences(via: Node['via']): (error: unknown) => never {
  const twice = (): Error =>
    via === 'local'
      ? invalid('via', LOCAL_NODE_EXISTS)
      : invalid('fqdn', 'This node has already been added.')
  return onViolation({
    nodes_location: () => invalid('location_id', 'There is no such location.'),
    nodes_coterm: () => invalid('coterm_id', 'There is no such coterm.'),
    nodes_member_once: () =>
      invalid('cluster', 'This member of the cluster has already been added.'),
    nodes_already_added: twice,
    nodes_one_local: twice,
  })
}

/** What every kind of node has, and stores as it is sent. */
const COMMON_FIELDS = [
  'name',
  'location_id',
  'memory',
  'memory_overallocate',
  'disk',
  'disk_overallocate',
  'vm_storage',
  'backup_storage',
  'iso_storage',
  'network',
  'coterm_id',
] as const
type CommonField = (typeof COMMON_FIELDS)[number]

function commonFields<T extends Partial<Record<CommonField, unknown>>>(
  body: T,
): Pick<T, CommonField> {
  const entries = COMMON_FIELDS.map((field) => [field, body[field]])
  return Object.fromEntries(entries) as Pick<T, CommonField>
}

export async function addNode(
  services: Services,
  author: Author,
  body: Parsed<typeof createNode, 'body'>,
): Promise<Node> {
  const { db, installation } = services
  const fields = commonFields(body)
  const access = await accessAfter(services, body, null)
  if (fields.coterm_id) await requireCotermSupport(services, { ...fields, ...access })
  const columns = columnsOf(installation.vault, access)
  return db.transaction(async () => {
    const ownCluster = await db.query
      .insertInto('clusters')
      .defaultValues()
      .returning('id')
      .executeTakeFirstOrThrow()
    const { id } = await db.query
      .insertInto('nodes')
      .values({ ...fields, ...columns, cluster_id: ownCluster.id })
      .returning('id')
      .executeTakeFirstOrThrow()
      .catch(refuseBadReferences(columns.via))
    await dropPreparedKey(db, columns)
    const summary = `Added the node ${fields.name}`
    await record(db, author, { event: 'node.create', summary, changed: ['node'] })
    return nodeById(db, id)
  })
}

/** A node need not answer to be added. If it then cannot use its coterm, the watcher detaches it. */
async function requireCotermSupport(
  { drivers }: Services,
  node: NodeSettings & { name: string },
): Promise<void> {
  const driver = openDriver(node, drivers.options)
  try {
    const limitations = await driver.limitations()
    refuseIfLimited({ name: node.name, limitations }, 'coterm', 'coterm_id')
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
  } finally {
    await driver.close()
  }
}

export async function changeNode(
  services: Services,
  author: Author,
  id: number,
  changes: Parsed<typeof updateNode, 'body'>,
): Promise<Node> {
  const { db, installation } = services
  const saved = await nodeRow(db, id)
  const fields = commonFields(changes)
  if (fields.coterm_id) refuseIfLimited(saved, 'coterm', 'coterm_id')
  const access = await accessAfter(services, changes, settingsOf(installation.vault, saved))
  const columns = columnsOf(installation.vault, access)
  const mayBeAnother =
    !sameAddress(saved, columns) ||
    columns.name_in_cluster !== saved.name_in_cluster ||
    columns.via !== saved.via
  if (mayBeAnother) await requireSameMachines(services, id, { ...fields, ...access })

  return db.transaction(async () => {
    await lockNode(db, id)
    const before = await nodeById(db, id)
    await db.query
      .updateTable('nodes')
      .set({
        ...fields,
        ...columns,
        limitations_read_at: null,
        ...(mayBeAnother && { cluster_members: null }),
      })
      .where('id', '=', id)
      .execute()
      .catch(refuseBadReferences(columns.via))
    await dropPreparedKey(db, columns)

    const node = await nodeById(db, id)
    for (const capacity of CAPACITIES) {
      // Adopted servers may already take more than there is, which must not block other changes.
      if (spare(node, capacity) >= Math.min(0, spare(before, capacity))) continue
      const allocated = inBinaryUnits(node[`${capacity}_allocated`], 'ceil')
      throw invalid(capacity, `Servers on this node already have ${allocated} of ${capacity}.`)
    }
    const move = sameAddress(saved, node) ? '' : `, now at ${node.fqdn} port ${node.port}`
    const summary = `Changed the node ${node.name}${move}`
    await record(db, author, { event: 'node.update', summary, changed: ['node'] })
    if (node.ssh_host_key && node.ssh_host_key !== saved.ssh_host_key) {
      const accepted = `Accepted a new host key of ${node.name}: ${node.ssh_host_key}`
      await record(db, author, { event: 'node.host_key', summary: accepted })
    }
    return node
  })
}

/** On another host every VM would look deleted, and addresses still in use would be freed. */
async function requireSameMachines(
  { db, installation, drivers }: Services,
  nodeId: number,
  settings: NodeSettings,
): Promise<void> {
  const sample = await db.query
    .selectFrom('servers')
    .select(['name', 'uuid', 'vmid'])
    .where((is) => is('node_id', '=', nodeId).or('moving_to', '=', nodeId))
    .where('machine', '=', 'made')
    // One that is moving may be on either of its nodes, so it proves the least.
    .orderBy((is) => is('moving_to', 'is not', null))
    .orderBy('id', 'desc')
    .limit(3)
    .execute()
  if (sample.length === 0) return

  await withTrialDriver(settings, drivers.options, async (driver) => {
    for (const server of sample) {
      const { vmid, marker } = machineOf(installation, server)
      const machine = await driver.inspect(vmid).catch(noneIfElsewhere)
      if (machine && carriesMarker(machine, marker)) return
    }
    throw invalid('fqdn', `This seems to be another node: it does not have ${listed(sample)}.`)
  })
}
