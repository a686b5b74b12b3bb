/** What Berth asks of a hypervisor. No vendor type crosses this file. */

import type { AdoptionDriver } from './adoption.ts'
import type { BackupDriver } from './backups.ts'
import type { ConsolePasses } from './console-passes.ts'
import type { Consoles } from './consoles.ts'
import type { DownloadDriver } from './downloads.ts'
import type { DiscoveryDriver } from './discovery.ts'
import type { FirewallDriver } from './firewall.ts'
import type { Limitation } from './limitations.ts'
import type { MediaDriver } from './media.ts'
import type { MigrationDriver } from './migration.ts'
import type { SnapshotDriver } from './snapshots.ts'
import type { StatisticsDriver } from './statistics.ts'
import type { TaskLog } from './task-log.ts'

/** Names one server's VM. Every write compares `marker` with the VM's own before it acts. */
export interface MachineRef {
  vmid: number
  marker: Marker
}

/** Proof of whose a VM is, kept on the VM itself. */
export interface Marker {
  installationId: string
  serverUuid: string
  vmid: number
}

/** Opaque, and safe to store: a task outlives the process that started it. */
export type TaskId = string

/** A search for a task allows for the node's clock being this far behind Berth's. */
export const CLOCK_SKEW_MS = 60_000

export type PowerAction = 'start' | 'restart' | 'shutdown' | 'kill' | 'reset' | 'suspend' | 'resume'

export type TaskKind =
  | 'clone'
  | 'resize'
  | 'destroy'
  | 'backup'
  | 'restore'
  | 'take_snapshot'
  | 'roll_back'
  | 'remove_snapshot'
  | 'migrate'
  | PowerAction

export type TaskStatus =
  | { state: 'running' }
  | { state: 'succeeded' }
  | { state: 'failed'; error: DriverError }
  /** The node has no record of it: it is not running, and how it ended is unknown. */
  | { state: 'forgotten' }

export type Power = 'running' | 'stopped' | 'paused'

export interface Reading {
  power: Power
  /** Share of the VM's own cores in use, 0 to 1. */
  cpuUsed: number
  memoryUsed: number
  memoryTotal: number
  uptimeSeconds: number
}

export interface Machine {
  vmid: number
  isTemplate: boolean
  /** Null on a VM that Berth never marked, and on one that is still being cloned. */
  marker: Marker | null
  /** Why the hypervisor holds the VM, such as `clone` or `backup`. */
  lock: string | null
  /** Null when the VM has no boot disk, or none yet. */
  diskBytes: number | null
  /** Their ids, the boot disk's first and detached ones last. All are destroyed with the VM. */
  disks: string[]
  macAddress: string | null
  nameservers: string[]
  /** Bytes a second that its adapter allows; null for any speed. */
  speedLimit: number | null
  hasCloudInit: boolean
  /** Whether it has cloud-init, and nothing of its own that overrides what `setGuest` sets. */
  takesGuestSettings: boolean
}

export interface Hardware {
  cores: number
  memoryBytes: number
  bridge: string
  /** Null keeps what the adapter has, for both. */
  vlan: number | null
  macAddress: string | null
  /** VLANs that the adapter must leave, even with a null `vlan`. */
  formerVlans?: readonly number[]
  /** Bytes a second; null for any speed. Left out, the adapter keeps what it has. */
  speedLimit?: number | null
  /** Whether the VM starts when its host does. */
  startsWithHost: boolean
}

export interface GuestAddress {
  address: string
  prefix: number
  gateway: string
}

export interface Guest {
  hostname: string
  /** Null keeps the template's. */
  loginUser: string | null
  /** Null keeps the one that the VM has. */
  password: string | null
  sshKeys: readonly string[]
  /** Null keeps the template's. */
  nameservers: readonly string[] | null
  ipv4: GuestAddress | null
  ipv6: GuestAddress | null
}

/** The cluster at a glance. Figures may be some seconds old. */
export interface Survey {
  hosts: {
    name: string
    online: boolean
    cores: number | null
    cpuUsed: number
    memoryUsed: number
  }[]
  /** Every guest that takes up a VMID. `reading` is null while the cluster knows none. */
  machines: { vmid: number; reading: Reading | null }[]
  /** The VMs of this host alone, by VMID. Each text changes when the survey shows a new size. */
  outlines: Map<number, string>
}

export interface HostReport {
  version: string
  simulated: boolean
  /** Physical sizes; null where the host would not say. */
  memoryBytes: number | null
  diskBytes: number | null
  /** What would stop an install or a backup, each as a sentence that names the fix. */
  problems: string[]
  /** What lets servers run, but not as they should. */
  warnings: string[]
}

export interface Certificate {
  /** SHA-256, upper-case hex pairs joined by colons. */
  fingerprint: string
  subject: string
  issuer: string
  expiresAt: Date | null
  /** Whether a trusted authority signed it for this host name. */
  trusted: boolean
}

export interface Connection {
  host: string
  port: number
  /** The node's name inside its cluster. */
  nodeName: string
  tokenId: string
  secret: string
  /** The one certificate to accept, or null for any that a trusted authority signed. */
  fingerprint: string | null
  vmStorage: string
  /** Only for the report to check: each backup names its own storage. */
  backupStorage?: string | null
  /** Likewise. */
  isoStorage?: string | null
  bridge: string
  /** How long one request may take. */
  deadlineMs: number
}

export interface Capabilities {
  powerActions: readonly PowerAction[]
}

/**
 * Methods fail with a `DriverError`. Those that return `TaskId | null` give null when the VM is
 * already as asked, so each is safe to repeat.
 */
export interface Driver {
  readonly capabilities: Capabilities
  readonly adoption: AdoptionDriver
  readonly firewall: FirewallDriver
  readonly snapshots: SnapshotDriver
  readonly backups: BackupDriver
  readonly statistics: StatisticsDriver
  readonly media: MediaDriver
  readonly downloads: DownloadDriver
  readonly consoles: Consoles
  readonly passes: ConsolePasses
  readonly discovery: DiscoveryDriver
  readonly migration: MigrationDriver

  /** Version alone: cheap enough to call often. */
  identify(): Promise<Pick<HostReport, 'version' | 'simulated'>>
  report(): Promise<HostReport>
  /** As the host is now: a new kernel or version may lift one. */
  limitations(): Promise<Limitation[]>
  survey(): Promise<Survey>

  /** Null only when the cluster confirms that the VMID is free. */
  inspect(vmid: number): Promise<Machine | null>
  /** Current, unlike the survey. */
  read(vmid: number): Promise<Reading>
  /** Whether changes to its hardware wait for the next start. */
  hasPendingChanges(vmid: number): Promise<boolean>

  /** A full copy of a template, carrying the target's marker. */
  clone(templateVmid: number, target: MachineRef, hostname: string): Promise<TaskId>
  setHardware(machine: MachineRef, hardware: Hardware): Promise<void>
  /** The disk with that id or, if the VM has none such, its boot disk. */
  growDisk(machine: MachineRef, bytes: number, diskId?: string): Promise<TaskId | null>
  setGuest(machine: MachineRef, guest: Guest): Promise<void>
  /** Gives when the login user has it: at once only where the guest's agent answers. */
  setPassword(machine: MachineRef, password: string): Promise<'now' | 'at_next_start'>
  power(machine: MachineRef, action: PowerAction): Promise<TaskId | null>
  /** The VM must be stopped. */
  destroy(machine: MachineRef): Promise<TaskId | null>

  taskStatus(task: TaskId): Promise<TaskStatus>
  /** Those of these tasks that have not ended, at about the cost of asking for one. */
  stillRunning(tasks: readonly TaskId[]): Promise<TaskId[]>
  /** The newest such task since then, for a request whose reply was lost. A clone is filed under its template. */
  findTask(kind: TaskKind, vmid: number, since: Date): Promise<TaskId | null>
  cancelTask(task: TaskId): Promise<void>
  /** Null if the node has no log of it. */
  taskLog(task: TaskId): Promise<TaskLog | null>

  /** Aborts requests in flight. */
  close(): Promise<void>
}

export type DriverFault =
  /** The request never arrived, or was a read. */
  | 'unreachable'
  /** A write was sent and no answer came: it may have happened. */
  | 'outcome_unknown'
  | 'certificate'
  /** The token was refused, or lacks a privilege. */
  | 'denied'
  /** A lock, a stale digest or a lost quorum: the same request may work later. */
  | 'busy'
  | 'vmid_taken'
  /** The cluster confirms that there is no such VM. */
  | 'missing'
  /** The VM's marker is another's, or it lives on another node. */
  | 'wrong_machine'
  | 'not_a_template'
  | 'storage_full'
  /** The guest ignored a request to shut down. */
  | 'guest_unresponsive'
  | 'snapshots_unsupported'
  /** The storage can roll back only to its newest snapshot. */
  | 'snapshot_not_newest'
  | 'refused'

/** `message` may quote the node, so it is for admins and logs, never for customers. */
export class DriverError extends Error {
  override readonly name = 'DriverError'
  readonly fault: DriverFault

  constructor(fault: DriverFault, message: string, options?: ErrorOptions) {
    super(message, options)
    this.fault = fault
  }
}

export function hasFault(error: unknown, ...faults: DriverFault[]): error is DriverError {
  return error instanceof DriverError && faults.includes(error.fault)
}

/** For `.catch()`, where a VM that lives on another node is as good as none. */
export function noneIfElsewhere(error: unknown): null {
  if (hasFault(error, 'wrong_machine')) return null
  throw error
}

/** The tag that `setHardware` leaves on an adapter that has this one. */
export function vlanAfter(present: number | null, { vlan, formerVlans }: Hardware): number | null {
  return vlan ?? (present !== null && formerVlans?.includes(present) ? null : present)
}

export function carriesMarker(machine: Machine, expected: Marker): boolean {
  return machine.marker !== null && isSameMarker(machine.marker, expected)
}

export function isSameMarker(a: Marker, b: Marker): boolean {
  return a.installationId === b.installationId && a.serverUuid === b.serverUuid && a.vmid === b.vmid
}
