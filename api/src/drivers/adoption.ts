import { isSameMarker, type MachineRef, type Marker, type Power } from './driver.ts'
import type { FilterAction, FilterRule } from './firewall.ts'
import type { BootDevice } from './media.ts'

export interface FoundAdapter {
  id: string
  bridge: string | null
  vlan: number | null
  macAddress: string | null
  /** Bytes a second; null for any speed. */
  speedLimit: number | null
  isPlugged: boolean
}

/** `automatic` is DHCP or SLAAC. */
export type FoundAddress =
  { address: string; prefix: number; gateway: string | null } | 'automatic' | null

/** What cloud-init tells the guest. The addresses are those of the first adapter. */
export interface FoundGuest {
  sshKeys: string[]
  nameservers: string[]
  ipv4: FoundAddress
  ipv6: FoundAddress
  /** The static ones of all further adapters. */
  otherAddresses: string[]
}

export interface FoundRule {
  /** As the hypervisor's operator knows it. */
  text: string
  comment: string
  enabled: boolean
  /** The rules that together do the same. Null if there are none. */
  equivalents: FilterRule[] | null
  /** Whether those accept more than it does. */
  isWidened: boolean
}

export interface FoundFilter {
  /** Whether the VM's own switches put the rest into effect. */
  isOn: boolean
  inbound: FilterAction
  outbound: FilterAction
  rules: FoundRule[]
  /** What the first adapter may send from, as written there. Null for anything. */
  ownAddresses: string[] | null
  /** Its own options that `apply` would reverse, such as one that lets it use other MACs. */
  relaxations: string[]
  /** The names of any other address lists. */
  lists: string[]
}

/** A VM as somebody else may have made it. Settings that wait for its next start count as made. */
export interface FoundMachine {
  vmid: number
  name: string | null
  isTemplate: boolean
  power: Power
  lock: string | null
  /** Whether the cluster restarts and moves it by itself. */
  isHighlyAvailable: boolean
  /** All that it carries. A copy of a marked VM has its original's. */
  markers: Marker[]
  cores: number
  /** Whether its cores are arranged otherwise than `setHardware` would. */
  hasOwnCpuLayout: boolean
  memoryBytes: number
  /** The boot disk first. A detached one has no size. */
  disks: { id: string; bytes: number | null }[]
  devices: BootDevice[]
  adapters: FoundAdapter[]
  startsWithHost: boolean
  /** Null when `setGuest` could not reach the guest. */
  guest: FoundGuest | null
  filter: FoundFilter
}

export interface AdoptionDriver {
  /** The VMs on this host alone, lowest first. Some may turn out to be templates. */
  vmids(): Promise<number[]>
  /** Null only when the cluster confirms that the VMID is free. */
  describe(vmid: number): Promise<FoundMachine | null>
  /**
   * Writes the marker beside the operator's notes, and nothing else. It takes the place of
   * `replaced`; with any other marker on the VM, this fails as `wrong_machine`.
   */
  mark(machine: MachineRef, replaced: readonly Marker[]): Promise<void>
  /** Leaves the operator's notes. */
  unmark(machine: MachineRef): Promise<void>
  setStartsWithHost(machine: MachineRef, starts: boolean): Promise<void>
  /** Of the first adapter, in bytes a second; null for any speed. */
  setSpeedLimit(machine: MachineRef, speedLimit: number | null): Promise<void>
}

/** Whether the VM is marked, and as this server's alone. */
export function carriesOnly({ markers }: FoundMachine, marker: Marker): boolean {
  return markers.length > 0 && markers.every((found) => isSameMarker(found, marker))
}
