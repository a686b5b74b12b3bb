/** What the suite is run against: a node, and whatever ways there are around its driver. */

import type { RemoteFile } from '../downloads.ts'
import type { Driver, MachineRef, TaskId } from '../driver.ts'
import type { FilterAction } from '../firewall.ts'

export interface Template {
  vmid: number
  diskBytes: number
  loginUser: string | null
}

export interface Rig {
  /** Gives a new driver each time, which the caller closes. */
  connect(): Driver
  hostName: string
  bridge: string
  isoStorage: string | null
  backupStorages: readonly string[]
  /** The scratch VM is made from the first. */
  templates: readonly [Template, ...Template[]]
  /** One that boots nothing. Checks that need no guest then use it, which spares the other its boots. */
  blankTemplate?: Template
  /** The suite takes the free ones from here on. */
  firstVmid: number
  /** Enough for the templates to boot. */
  memoryBytes: number
  /** Whether the first template's guest runs an agent. Null if nobody knows. */
  hasGuestAgent: boolean | null
  patience: { taskMs: number; bootMs: number }
  /** In place of the serial console. */
  guestAccess?: GuestAccess
  /** All that the hypervisor knows of its VMs, in place of the driver's word on the suite's own. */
  dump?(): Promise<unknown>
  abilities: Partial<Abilities>
}

/** A check that needs one that its rig lacks is not run. */
export interface Abilities {
  /** VMs that Berth never marked. Where it may make them, the suite also tries writes on templates. */
  foreignMachines: { addRunning(vmid: number): Promise<void>; remove(vmid: number): Promise<void> }
  tasks: {
    holdNextClone(): Promise<Hold>
    holdNextMove(vmid: number): Promise<Hold>
    /** The move fails, at the latest when it is released. */
    breakNextMove(vmid: number): Promise<Hold>
  }
  taskLogs: { print(task: TaskId, lines: string[]): Promise<void>; forgetAll(): Promise<void> }
  packets: {
    /** What becomes of each, to or from a running VM. */
    verdicts(vmid: number, packets: readonly Packet[]): Promise<FilterAction[]>
    /** Which of the suite's random changes of a filter to try. */
    seeds: readonly number[]
  }
  /** An ISO that the node can fetch, what a probe must say of it, and a link that leads nowhere. */
  download: { link: string; expected: Partial<RemoteFile>; deadLink: string }
  secondNode: { connect(changes?: { bridge?: string; vmStorage?: string }): Driver }
}

export type Undo = () => Promise<void>

/** Keeps a task running. */
export interface Hold {
  /** Whether the task has come as far as it may. */
  isReached(): Promise<boolean>
  /** Safe to repeat. */
  release: Undo
}

/** The first packet of a connection. */
export interface Packet {
  direction: 'in' | 'out'
  protocol: 'tcp' | 'udp' | 'icmp'
  source: string
  destination: string
  port?: number
  /** The sender's MAC address: the adapter's own, unless given. */
  macAddress?: string
}

/** The inside of a running guest. */
export interface GuestAccess {
  /** Waits for the guest to boot and take the password. Fails with `NoConsole` if it has no way in. */
  signIn(machine: MachineRef, user: string, password: string): Promise<GuestSession>
}

/** A note is one word, which the guest keeps on its disk. */
export interface GuestSession {
  writeNote(note: string): Promise<void>
  readNote(): Promise<string | null>
  close(): void
}
