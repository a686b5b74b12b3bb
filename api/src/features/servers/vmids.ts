import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import { refuseArrivingVmid } from '../moves/holds.ts'

const FIRST_VMID = 100

/**
 * Takes the chosen VMID, or else the next one that Berth never used: backups and task logs outlive
 * a VM under its number. The count is the installation's, so it also holds for a node that is added
 * again, and for two nodes of one cluster. The node has the last word, when the install clones.
 */
export async function claimVmid(
  db: Database,
  clusterId: number,
  chosen: number | null,
): Promise<number> {
  await db.lock('vmids')
  const { onNode, last } = await numbersInUse(db, clusterId)

  if (chosen !== null) {
    await refuseArrivingVmid(db, clusterId, chosen)
    // The last survey may still list a VM that Berth has just deleted.
    const isNewToBerth = await claim(db, chosen, { automatic: false })
    if (isNewToBerth && onNode.includes(chosen)) {
      throw invalid('vmid', `The node already has a VM ${chosen}.`)
    }
    return chosen
  }
  let vmid = last === null ? FIRST_VMID : last + 1
  while (onNode.includes(vmid) || !(await claim(db, vmid, { automatic: true }))) vmid++
  return vmid
}

/** For a VM that is there already. The lock is held until the transaction ends. */
export async function claimExistingVmid(
  db: Database,
  clusterId: number,
  vmid: number,
): Promise<void> {
  await db.lock('vmids')
  await refuseArrivingVmid(db, clusterId, vmid)
  await claim(db, vmid, { automatic: false })
}

/** False if it was claimed before. */
async function claim(
  db: Database,
  vmid: number,
  { automatic }: { automatic: boolean },
): Promise<boolean> {
  const claimed = await db.query
    .insertInto('claimed_vmids')
    .values({ vmid, automatic })
    .onConflict((conflict) => conflict.doNothing())
    .returning('vmid')
    .executeTakeFirst()
  return claimed !== undefined
}

/** Those of the cluster's guests and templates, and the last that Berth chose itself. */
function numbersInUse(
  db: Database,
  clusterId: number,
): Promise<{ onNode: number[]; last: number | null }> {
  const onNode = sql<number[]>`seen_vmids || array(
    select vmid from templates
    join template_groups on template_groups.id = group_id
    join nodes on nodes.id = node_id
    where cluster_id = clusters.id)`
  const last = sql<number | null>`(select max(vmid) from claimed_vmids where automatic)`
  return db.query
    .selectFrom('clusters')
    .select([onNode.as('onNode'), last.as('last')])
    .where('id', '=', clusterId)
    .executeTakeFirstOrThrow()
}
