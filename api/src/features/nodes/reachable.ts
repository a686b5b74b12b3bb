import type { Driver } from '../../drivers/driver.ts'
import { nodeUnavailable } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { outageOf } from './store.ts'

/** For an admin's request: answers 503 at once, with the cause, while the node is known to be down. */
export async function reachableDriver({ db, drivers }: Services, nodeId: number): Promise<Driver> {
  const outage = await outageOf(db, nodeId)
  if (outage !== null) throw nodeUnavailable(outage)
  return drivers.forNode(nodeId)
}
