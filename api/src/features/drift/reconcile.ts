/** Compares VMs with their servers, a few after each survey. See docs/drift.md. */

import { DriverError, type Survey } from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import { findNode, type NodeRow } from '../nodes/store.ts'
import { compare } from './compare.ts'
import { conclude } from './conclude.ts'
import { beginLook, dueVmids } from './inspections.ts'
import { type Place, Search } from './search.ts'

interface Occasion {
  /** Whether this process is still the one to do it. */
  mayAct(): Promise<boolean>
  /** The survey's, if one led to this. */
  outlines?: Survey['outlines']
}

/** One VM at a time, so that a node never has more than one inspection to answer. */
export async function reconcile(
  services: Services,
  node: NodeRow,
  occasion: Required<Occasion>,
  { isUrgentOnly = false } = {},
): Promise<void> {
  const { log } = services
  const search = new Search(services)
  for (const vmid of await dueVmids(services, node, occasion.outlines, isUrgentOnly)) {
    if (!(await occasion.mayAct())) return
    try {
      await inspect(search, node, vmid, occasion)
    } catch (error) {
      if (!(error instanceof DriverError)) throw error
      // Nothing follows from no answer: its findings stand, and it is due again soon.
      log.debug({ node: node.id, vmid, reason: error.message }, 'a VM could not be inspected')
      if (error.fault === 'unreachable') return
    }
  }
}

/** Gives whether it came to a conclusion. Fails with a `DriverError` if the node gives no answer. */
export async function inspect(
  search: Search,
  node: Place,
  vmid: number,
  { mayAct, outlines }: Occasion,
): Promise<boolean> {
  const { services } = search
  const { db } = services
  const outline = outlines && (outlines.get(vmid) ?? null)
  const inspection = await beginLook(db, { node_id: node.id, vmid }, outline)
  if (!inspection) return false
  const comparison = await compare(search, node, vmid)

  // The node that it left may be down, as after a failover, and then nobody would look there.
  const origin = comparison.arrivedFrom && (await findNode(db, comparison.arrivedFrom))
  if (origin) return inspect(search, origin, vmid, { mayAct })
  return comparison.isFinal && conclude(db, { node, inspection, mayAct }, comparison)
}
