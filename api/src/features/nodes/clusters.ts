/** Which nodes share a cluster, and with it their VMIDs and their watcher. */

import { onViolation } from '../../database/constraints.ts'
import { type Database, fromNow } from '../../database/database.ts'
import type { ClusterIdentity } from '../../drivers/discovery.ts'
import { type Driver, DriverError } from '../../drivers/driver.ts'
import { DAY } from '../../durations.ts'
import { invalid, Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import { sameAddress } from './settings.ts'
import { lockNode, type NodeRow } from './store.ts'

const REMIND_AFTER_MS = DAY

const refuseClashes = onViolation({
  nodes_member_once: () => invalid('members', 'One of these nodes has already been added.'),
  servers_vmid_taken: () => invalid('members', 'Two servers of this cluster have one VMID.'),
})

/** Before any node's row, by whoever moves a node between clusters or removes one. */
export function lockClusters(db: Database): Promise<void> {
  return db.lock('clusters')
}

/**
 * Asks who the node's cluster is whenever its members have changed. So a node that was added by
 * hand, or that joins or leaves a cluster later, finds its place without anyone's help.
 */
export async function followCluster(
  { db, log }: Services,
  driver: Driver,
  node: NodeRow,
  hosts: string[],
): Promise<void> {
  const members = hosts.toSorted()
  if (members.join() === node.cluster_members?.join()) return
  try {
    const identity = members.length > 1 ? await driver.discovery.identity() : null
    await db.transaction(async () => {
      await lockClusters(db)
      const current = await lockNode(db, node.id)
      if (!current || !sameAddress(current, node)) return
      if (identity && (await reportSharedVmid(db, current, identity))) return
      if (!(await placeInCluster(db, current, identity, members)))
        return announce(db, { resource: 'node' })
      const change = identity
        ? `is a member of the cluster ${identity.name}`
        : 'has left its cluster'
      await record(db, null, {
        event: 'node.cluster',
        summary: `The node ${node.name} ${change}`,
        changed: ['node'],
      })
    })
  } catch (error) {
    // The node stays where it is, and the next survey tries again.
    if (!(error instanceof DriverError || error instanceof Refusal)) throw error
    log.warn({ node: node.id, reason: error.message }, 'a node could not be placed in its cluster')
  }
}

/** Gives whether a VMID keeps the node out of its cluster. The log says so once a day. */
async function reportSharedVmid(
  db: Database,
  node: NodeRow,
  { key, name }: ClusterIdentity,
): Promise<boolean> {
  const clash = await db.query
    .selectFrom('servers as own')
    .innerJoin('servers as other', 'other.vmid', 'own.vmid')
    .innerJoin('clusters', 'clusters.id', 'other.cluster_id')
    .select(['own.vmid', 'own.name as own', 'other.name as other'])
    .where('own.node_id', '=', node.id)
    .where('clusters.key', '=', key)
    .where('clusters.id', '<>', node.cluster_id)
    .orderBy('own.vmid')
    .limit(1)
    .executeTakeFirst()
  if (!clash) return false

  const event = 'node.cluster'
  const summary = `The node ${node.name} cannot join the cluster ${name}: the servers ${clash.own} and ${clash.other} both have VMID ${clash.vmid}. Change the VMID of one, or forget it.`
  const reported = await db.query
    .selectFrom('activity')
    .select('id')
    .where('event', '=', event)
    .where('summary', '=', summary)
    .where('created_at', '>', fromNow(-REMIND_AFTER_MS))
    .executeTakeFirst()
  if (!reported) await record(db, null, { event, summary, failed: true })
  return true
}

/** Gives whether the node moved. Its servers move with it. Call it under `lockClusters`. */
export async function placeInCluster(
  db: Database,
  node: NodeRow,
  identity: ClusterIdentity | null,
  members: string[],
): Promise<boolean> {
  const present = await db.query
    .selectFrom('clusters')
    .select(['key', 'seen_vmids'])
    .where('id', '=', node.cluster_id)
    .executeTakeFirstOrThrow()
  const moves = present.key !== (identity?.key ?? null)
  if (moves) await lockServersOn(db, node)
  const cluster = moves
    ? await db.query
        .insertInto('clusters')
        .values({ ...identity, seen_vmids: present.seen_vmids })
        .onConflict((conflict) =>
          conflict.column('key').doUpdateSet({ name: identity?.name ?? null }),
        )
        .returning('id')
        .executeTakeFirstOrThrow()
    : { id: node.cluster_id }
  await db.query
    .updateTable('nodes')
    .set({ cluster_id: cluster.id, cluster_members: members.toSorted() })
    .where('id', '=', node.id)
    .execute()
    .catch(refuseClashes)
  if (moves) await removeIfEmpty(db, node.cluster_id)
  return moves
}

/**
 * Changing a node's cluster shuts out even the checks of keys that refer to it, which whoever holds
 * one of its servers may still need. So those finish first, or the two would deadlock.
 */
async function lockServersOn(db: Database, node: NodeRow): Promise<void> {
  const own = db.query.selectFrom('servers').select('id').where('node_id', '=', node.id)
  await own.orderBy('id').forUpdate().execute()
}

export async function removeIfEmpty(db: Database, clusterId: number): Promise<void> {
  await db.query
    .deleteFrom('clusters')
    .where('id', '=', clusterId)
    .where('id', 'not in', db.query.selectFrom('nodes').select('cluster_id'))
    .execute()
}
