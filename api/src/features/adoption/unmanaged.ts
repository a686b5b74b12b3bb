import {
  type listUnmanagedMachines,
  MOST_LISTED_MACHINES,
  type ReplyOf,
  type UnmanagedMachine,
} from '@berth/contracts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { type Driver, noneIfElsewhere } from '../../drivers/driver.ts'
import { nodeUnavailable } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { nodeRow, outageOf } from '../nodes/store.ts'
import { servers } from '../servers/store.ts'
import { standingOf } from './eligibility.ts'
import { addressesUsedBy } from './used-addresses.ts'

const MACHINES_AT_ONCE = 4

export async function listUnmanaged(
  services: Services,
  nodeId: number,
): Promise<ReplyOf<typeof listUnmanagedMachines>> {
  const { db } = services
  const { cluster_id: clusterId } = await nodeRow(db, nodeId)
  const driver = await reachableDriver(services, nodeId)
  const onNode = await driver.adoption.vmids()
  const managed = await servers(db)
    .where('node_id', '=', nodeId)
    // Such a server holds a VMID whose VM may be anyone's, and the list says so.
    .where('operation_status', 'is distinct from', 'install_failed')
    .execute()
  const taken = new Set(managed.map(({ vmid }) => vmid))
  const vmids = onNode.filter((vmid) => !taken.has(vmid))

  const machines = await fewAtATime(vmids.slice(0, MOST_LISTED_MACHINES), async (vmid) => {
    const machine = await driver.adoption.describe(vmid).catch(noneIfElsewhere)
    if (!machine || machine.isTemplate) return []
    return [{ ...present(machine), ...(await standingOf(services, machine, { clusterId })) }]
  })
  const unlisted = Math.max(0, vmids.length - MOST_LISTED_MACHINES)
  return { data: machines.flat(), meta: { unlisted } }
}

/** Answers 503 at once while the node is known to be down. */
export async function reachableDriver({ db, drivers }: Services, nodeId: number): Promise<Driver> {
  const outage = await outageOf(db, nodeId)
  if (outage !== null) throw nodeUnavailable(outage)
  return drivers.forNode(nodeId)
}

/** A VM takes several requests to describe, and a node has few workers to answer them. */
export async function fewAtATime<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  for (let start = 0; start < items.length; start += MACHINES_AT_ONCE) {
    results.push(...(await Promise.all(items.slice(start, start + MACHINES_AT_ONCE).map(work))))
  }
  return results
}

function present(machine: FoundMachine): Omit<UnmanagedMachine, 'marker' | 'obstacle'> {
  const { vmid, name, power, disks, guest } = machine
  return {
    vmid,
    name,
    power,
    cpu: machine.cores,
    memory: machine.memoryBytes,
    disk: disks[0]?.bytes ?? null,
    other_disks: disks.slice(1).length,
    addresses: addressesUsedBy(machine).map(({ span }) => span),
    dhcp: guest?.ipv4 === 'automatic',
  }
}
