import type { createNode, Node, Parsed, updateNode } from '@berth/contracts'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import { carriesMarker, noneIfElsewhere } from '../../drivers/driver.ts'
import { conflict, found, invalid, listed } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { CAPACITIES, inBinaryUnits, spare } from './capacity.ts'
import { lockClusters, removeIfEmpty } from './clusters.ts'
import { lockNode, nodeById, nodeRow } from './store.ts'
import {
  pinAfterEdit,
  sameAddress,
  secretAfterEdit,
  type TrialSettings,
  withTrialDriver,
} from './trial.ts'

const refuseBadReferences = onViolation({
  nodes_location: () => invalid('location_id', 'There is no such location.'),
  nodes_coterm: () => invalid('coterm_id', 'There is no such coterm.'),
  nodes_member_once: () => invalid('cluster', 'This member of the cluster has already been added.'),
  nodes_already_added: () => invalid('fqdn', 'This node has already been added.'),
})

export function addNode(
  { db, installation }: Services,
  author: Author,
  { cluster, secret, ...fields }: Parsed<typeof createNode, 'body'>,
): Promise<Node> {
  return db.transaction(async () => {
    const ownCluster = await db.query
      .insertInto('clusters')
      .defaultValues()
      .returning('id')
      .executeTakeFirstOrThrow()
    const { id } = await db.query
      .insertInto('nodes')
      .values({
        ...fields,
        cluster_id: ownCluster.id,
        name_in_cluster: cluster,
        tls_fingerprint: pinAfterEdit(fields, null),
        sealed_secret: installation.vault.seal(secret),
      })
      .returning('id')
      .executeTakeFirstOrThrow()
      .catch(refuseBadReferences)
    const summary = `Added the node ${fields.name}`
    await record(db, author, { event: 'node.create', summary, changed: ['node'] })
    return nodeById(db, id)
  })
}

export async function changeNode(
  services: Services,
  author: Author,
  id: number,
  changes: Parsed<typeof updateNode, 'body'>,
): Promise<Node> {
  const { db, installation } = services
  const saved = await nodeRow(db, id)
  const port = changes.port ?? saved.port
  const edited = {
    ...changes,
    port,
    verify_tls: changes.verify_tls ?? saved.verify_tls,
    token_id: changes.token_id ?? saved.token_id,
    secret: secretAfterEdit(services, { ...changes, port }, saved),
  }
  edited.tls_fingerprint = pinAfterEdit(edited, saved)
  const mayBeAnother = !sameAddress(saved, edited) || edited.cluster !== saved.name_in_cluster
  if (mayBeAnother) await requireSameMachines(services, id, edited)

  const { cluster, secret, ...fields } = edited
  return db.transaction(async () => {
    await lockNode(db, id)
    const before = await nodeById(db, id)
    await db.query
      .updateTable('nodes')
      .set({
        ...fields,
        name_in_cluster: cluster,
        sealed_secret: installation.vault.seal(secret),
        ...(mayBeAnother && { cluster_members: null }),
      })
      .where('id', '=', id)
      .execute()
      .catch(refuseBadReferences)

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
    return node
  })
}

/** On another host every VM would look deleted, and addresses still in use would be freed. */
async function requireSameMachines(
  { db, installation, timing }: Services,
  nodeId: number,
  settings: TrialSettings,
): Promise<void> {
  const sample = await db.query
    .selectFrom('servers')
    .select(['name', 'uuid', 'vmid'])
    .where((is) => is.and({ node_id: nodeId, machine: 'made' as const }))
    .orderBy('id', 'desc')
    .limit(3)
    .execute()
  if (sample.length === 0) return

  await withTrialDriver(settings, timing.nodeRequest, async (driver) => {
    for (const server of sample) {
      const { vmid, marker } = machineOf(installation, server)
      const machine = await driver.inspect(vmid).catch(noneIfElsewhere)
      if (machine && carriesMarker(machine, marker)) return
    }
    throw invalid('fqdn', `This seems to be another node: it does not have ${listed(sample)}.`)
  })
}

export function removeNode(db: Database, author: Author, id: number): Promise<void> {
  return db.transaction(async () => {
    await lockClusters(db)
    const node = found(await lockNode(db, id), 'node')
    const servers = await db.query
      .selectFrom('servers')
      .select('name')
      .where('node_id', '=', id)
      .orderBy('name')
      .execute()
    if (servers.length > 0) {
      throw conflict('in_use', `${node.name} still runs ${listed(servers)}. Delete those first.`)
    }
    await db.query.deleteFrom('nodes').where('id', '=', id).execute()
    await removeIfEmpty(db, node.cluster_id)
    const summary = `Removed the node ${node.name}`
    await record(db, author, { event: 'node.delete', summary, changed: ['node', 'address-pool'] })
  })
}
