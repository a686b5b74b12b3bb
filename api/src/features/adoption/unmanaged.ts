import {
  type listUnmanagedMachines,
  MOST_LISTED_MACHINES,
  type ReplyOf,
  type UnmanagedMachine,
} from '@berth/contracts'
import pMap from 'p-map'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { noneIfElsewhere } from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { nodeRow } from '../nodes/store.ts'
import { servers } from '../servers/store.ts'
import { standingsOf } from './eligibility.ts'
import { addressesUsedBy } from './used-addresses.ts'

/** A VM takes several requests to describe, and a node has few workers to answer them. */
export const MACHINES_AT_ONCE = 4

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

  const listed = vmids.slice(0, MOST_LISTED_MACHINES)
  const described = await pMap(
    listed,
    (vmid) => driver.adoption.describe(vmid).catch(noneIfElsewhere),
    { concurrency: MACHINES_AT_ONCE },
  )
  const machines = described.flatMap((machine) => (machine && !machine.isTemplate ? machine : []))
  const standingOf = await standingsOf(services, machines, { clusterId })
  const data = machines.map((machine) => ({ ...present(machine), ...standingOf(machine) }))
  return { data, meta: { unlisted: vmids.length - listed.length } }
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
