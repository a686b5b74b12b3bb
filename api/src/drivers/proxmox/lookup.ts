/** Establishes what a VMID stands for, before anything is written to it. */
import { carriesMarker, DriverError, type Machine, type MachineRef } from '../driver.ts'
import type { Client } from './client.ts'
import {
  adapterSlotOf,
  bootDiskOf,
  everyDiskOf,
  hasCloudInitDrive,
  macAddressOf,
  overridingSnippetOf,
  speedLimitOf,
} from './devices.ts'
import { markerIn } from './marker.ts'
import { says, saysNotOnNode } from './refusals.ts'
import { Config, FreeVmid, Resources, Status } from './replies.ts'

/** Under these locks a VM has no description of its own, so a lacking marker proves nothing. */
const LOCKS_WITHOUT_MARKER = ['clone', 'create', 'destroyed']

export function machineOf(vmid: number, config: Config): Machine {
  return {
    vmid,
    isTemplate: config.template === '1',
    marker: markerIn(config.description),
    lock: config.lock ?? null,
    diskBytes: bootDiskOf(config)?.bytes ?? null,
    disks: everyDiskOf(config),
    macAddress: macAddressOf(config[adapterSlotOf(config)]),
    nameservers: config.nameserver?.match(/[^\s,;]+/g) ?? [],
    speedLimit: speedLimitOf(config[adapterSlotOf(config)]),
    hasCloudInit: hasCloudInitDrive(config),
    takesGuestSettings: hasCloudInitDrive(config) && !overridingSnippetOf(config),
  }
}

export function findConfig(client: Client, vmid: number): Promise<Config | null> {
  return unlessFree(client, vmid, () =>
    client.request('GET', `${client.vmPath(vmid)}/config`, Config),
  )
}

export async function currentStatus(client: Client, vmid: number): Promise<Status> {
  const status = await unlessFree(client, vmid, () =>
    client.request('GET', `${client.vmPath(vmid)}/status/current`, Status),
  )
  if (status === null) throw missing(vmid)
  return status
}

/** The gate in front of every write: the VM exists, is this server's, and is not locked. */
export async function writableConfig(client: Client, ref: MachineRef): Promise<Config> {
  const config = await ownConfig(client, ref)
  assertUnlocked(machineOf(ref.vmid, config))
  return config
}

/** For a read, which a lock does not hinder. */
export async function ownConfig(client: Client, ref: MachineRef): Promise<Config> {
  const config = await findConfig(client, ref.vmid)
  if (config === null) throw missing(ref.vmid)
  const machine = machineOf(ref.vmid, config)
  const isInFlux = machine.marker === null && LOCKS_WITHOUT_MARKER.includes(machine.lock ?? '')
  if (!isInFlux && !carriesMarker(machine, ref.marker)) {
    throw new DriverError('wrong_machine', `VM ${ref.vmid} does not carry this server's marker.`)
  }
  if (machine.isTemplate) {
    throw new DriverError('wrong_machine', `VM ${ref.vmid} has been turned into a template.`)
  }
  return config
}

export function assertUnlocked({ vmid, lock }: Machine): void {
  if (lock !== null) throw new DriverError('busy', `VM ${vmid} is locked (${lock}).`)
}

async function unlessFree<Data>(
  client: Client,
  vmid: number,
  read: () => Promise<Data>,
): Promise<Data | null> {
  const readIfHere = (): Promise<Data | null> =>
    read().catch((error: unknown) => {
      if (saysNotOnNode(error)) return null
      throw error
    })

  const found = await readIfHere()
  if (found !== null || (await isFree(client, vmid))) return found
  // A clone may have made the VM between those two requests.
  const justMade = await readIfHere()
  if (justMade !== null) return justMade
  throw new DriverError('wrong_machine', await whereaboutsOf(client, vmid))
}

/** Unlike the lists, this answer also covers guests that the token may not see. */
async function isFree(client: Client, vmid: number): Promise<boolean> {
  try {
    return (await client.request('GET', '/cluster/nextid', FreeVmid, { vmid })) === vmid
  } catch (error) {
    if (says(error, /already exists/)) return false
    throw error
  }
}

async function whereaboutsOf(client: Client, vmid: number): Promise<string> {
  const guests = await client.request('GET', '/cluster/resources', Resources, { type: 'vm' })
  const guest = guests.find((candidate) => candidate.vmid === vmid)
  if (guest?.type === 'lxc') return `VMID ${vmid} is a container.`
  const place = guest?.node ? `on node ${guest.node}` : 'elsewhere in the cluster'
  return `VM ${vmid} is ${place}, not on ${client.connection.nodeName}.`
}

export function missing(vmid: number): DriverError {
  return new DriverError('missing', `The cluster has no VM ${vmid}.`)
}
