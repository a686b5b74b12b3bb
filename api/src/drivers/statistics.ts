import type { MachineRef } from './driver.ts'

/** Bytes that the guest has received and sent. They start again from zero with each run. */
export interface Counters {
  /** Tells one run of the VM from the next, where the hypervisor can. */
  run: string | null
  uptimeSeconds: number
  inbound: number
  outbound: number
}

export type Span = 'hour' | 'day' | 'week' | 'month'

/** Averages, null where the hypervisor has none. Network and disk are in bytes a second. */
export interface Averages {
  cpuUsed: number | null
  memoryUsed: number | null
  networkIn: number | null
  networkOut: number | null
  diskRead: number | null
  diskWrite: number | null
}

export interface History {
  stepMs: number
  /** Oldest first. They may reach back to an earlier VM that had the same VMID. */
  points: (Averages & { startsAt: number })[]
}

/** What a VM has used since its run began, but for `memoryUsed`, which is what it uses now. */
export interface Totals {
  /** Differs once the figures have started again, as after a restart or a move. */
  run: string
  cores: number
  /** Of all its cores together. */
  cpuSeconds: number
  memoryUsed: number
  networkIn: number
  networkOut: number
  diskRead: number
  diskWrite: number
}

interface Metering {
  /** Null while the VM is stopped. */
  counters(machine: MachineRef): Promise<Counters | null>
}

export interface StatisticsWithHistory extends Metering {
  readonly keepsHistory: true
  history(machine: MachineRef, span: Span): Promise<History>
}

/** Of a hypervisor that knows only the present, so that Berth records the past. */
export interface StatisticsWithoutHistory extends Metering {
  readonly keepsHistory: false
  /** By VMID, from one request. VMs that are stopped, missing or another's are left out. */
  totals(machines: readonly MachineRef[]): Promise<Map<number, Totals>>
}

/** Every call checks the marker: another VM's figures must be neither billed nor shown. */
export type StatisticsDriver = StatisticsWithHistory | StatisticsWithoutHistory
