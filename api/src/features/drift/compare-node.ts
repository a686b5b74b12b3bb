import pMap from 'p-map'
import { MACHINES_AT_ONCE } from '../adoption/unmanaged.ts'
import { type Comparison, compare, serversOn } from './compare.ts'
import type { Place, Reader, Search } from './search.ts'

export type ComparedVmid = Comparison & { vmid: number; isOnNode: boolean }

/**
 * Compares every VMID that the node or the database has there, whatever operations are running. It
 * writes nothing, and fails with a `DriverError` if the node gives no answer. A VM that has moved
 * differs under the node that it left.
 */
export async function compareNode(search: Search<Reader>, node: Place): Promise<ComparedVmid[]> {
  const { db, drivers } = search.services
  const listed = new Set(await (await drivers.forNode(node.id)).adoption.vmids())
  const recorded = await serversOn(db, node.id).execute()
  const vmids = [...new Set([...recorded.map(({ vmid }) => vmid), ...listed])].sort((a, b) => a - b)
  return pMap(
    vmids,
    async (vmid) => ({ ...(await compare(search, node, vmid)), vmid, isOnNode: listed.has(vmid) }),
    { concurrency: MACHINES_AT_ONCE },
  )
}
