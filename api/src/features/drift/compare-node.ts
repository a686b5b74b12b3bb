import type { Difference } from '@berth/contracts'
import pMap from 'p-map'
import { DriverError } from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import { MACHINES_AT_ONCE } from '../adoption/unmanaged.ts'
import { nodeRow, outageOf } from '../nodes/store.ts'
import { compare, serversOn } from './compare.ts'
import { Search } from './search.ts'

/**
 * Every way in which a node differs from the database now, whatever operations are running. It
 * writes nothing, and fails with a `DriverError` if the node gives no answer. A VM that has moved
 * is listed under the node that it left.
 */
export async function compareNode(services: Services, nodeId: number): Promise<Difference[]> {
  const { db, drivers } = services
  const node = await nodeRow(db, nodeId)
  const listed = await (await drivers.forNode(nodeId)).adoption.vmids()
  const recorded = await serversOn(db, nodeId).execute()
  const vmids = [...new Set([...recorded.map(({ vmid }) => vmid), ...listed])].sort((a, b) => a - b)

  const search = new Search(services)
  const comparisons = await pMap(
    vmids,
    async (vmid) => {
      const comparison = await compare(search, node, vmid)
      // Or the servers of a node that counts as down would pass for unchanged.
      const outage = comparison.isFinal ? null : await outageOf(db, nodeId)
      if (outage !== null) throw new DriverError('unreachable', outage)
      return comparison
    },
    { concurrency: MACHINES_AT_ONCE },
  )
  return comparisons.flatMap(({ differences }) => differences)
}
