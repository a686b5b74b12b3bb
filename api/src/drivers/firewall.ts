import type { MachineRef } from './driver.ts'

export type FilterAction = 'accept' | 'drop' | 'reject'

export interface FilterRule {
  direction: 'in' | 'out'
  action: FilterAction
  /** `icmp` covers both address families. */
  protocol: 'any' | 'tcp' | 'udp' | 'icmp'
  /** Destination ports, such as `22` and `8000-8100`. In all three lists, empty means any. */
  ports: readonly string[]
  /** Addresses and networks in canonical form, all of one family. */
  source: readonly string[]
  destination: readonly string[]
}

export interface PacketFilter {
  /** For what no rule matches. */
  inbound: FilterAction
  outbound: FilterAction
  /** The first match wins. */
  rules: readonly FilterRule[]
  /** The only addresses and networks that the VM may send from, whatever the rules say. */
  ownAddresses: readonly string[]
}

export interface FirewallDriver {
  /**
   * Replaces the VM's whole filter, writing only what differs. At every moment on the way, a packet
   * is treated as the old filter or the new one would treat it. `beforeWrite` may throw to stop it.
   */
  apply(machine: MachineRef, filter: PacketFilter, beforeWrite: () => Promise<void>): Promise<void>
  /** Whether `apply` would find nothing to write. It only reads. */
  matches(machine: MachineRef, filter: PacketFilter): Promise<boolean>
  /** Whether the host acts on its VMs' filters. Null when it will not say. */
  isEnforced(): Promise<boolean | null>
  /** Why `apply` would refuse these rules, in words for customers. It asks no node. */
  objectionTo(rules: readonly FilterRule[]): string | null
}

class WouldWrite extends Error {}

/** For `matches`. Stopping `apply` before its first write means that the two can never disagree. */
export async function needsNoWrite(
  apply: (beforeWrite: () => Promise<void>) => Promise<void>,
): Promise<boolean> {
  try {
    await apply(() => Promise.reject(new WouldWrite()))
    return true
  } catch (error) {
    if (error instanceof WouldWrite) return false
    throw error
  }
}
