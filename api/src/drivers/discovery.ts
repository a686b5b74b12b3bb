/** What a hypervisor has to offer, read before or after it becomes a node. */

import type { Finding } from '@berth/contracts'

export interface ClusterIdentity {
  /** The same through every member, and different for any other cluster, whatever its name. */
  key: string
  name: string
}

export interface FoundStorage {
  id: string
  type: string
  holds: ('disks' | 'backups' | 'isos')[]
  /** Where it would hold anything: what its name suggests. */
  meantFor?: FoundStorage['holds'][number]
  shared: boolean
  totalBytes: number
  freeBytes: number
}

export interface FoundTemplate {
  vmid: number
  name: string
  isWindows: boolean
  loginUser: string | null
  diskBytes: number | null
  hasCloudInit: boolean
  obstacle: Finding | null
}

export interface FoundMember {
  name: string
  /** Whether it is the one that answered. */
  isEntry: boolean
  /** Its address inside the cluster, which need not be reachable from outside. */
  ip: string | null
  /** Of its certificate, as the member that answered vouches for it. */
  fingerprint: string | null
  cores: number
  memoryBytes: number
  machines: number
  /** Only those that can be used now. */
  storages: FoundStorage[]
  bridges: string[]
  templates: FoundTemplate[]
  findings: Finding[]
}

export interface FoundCluster {
  version: string
  simulated: boolean
  identity: ClusterIdentity | null
  findings: Finding[]
  /** By name. None while the token or the version is in the way. */
  members: FoundMember[]
}

export interface DiscoveryDriver {
  /** Null for a node that stands alone. */
  identity(): Promise<ClusterIdentity | null>
  /** Needs no more of the connection than its address, certificate and token. */
  cluster(): Promise<FoundCluster>
  /** This node's, by VMID. */
  templates(): Promise<FoundTemplate[]>
}

export function finding(
  severity: Finding['severity'],
  code: Finding['code'],
  command: string | null = null,
  subjects: string[] = [],
): Finding {
  return { code, severity, subjects, command }
}

export function isBlocked(findings: Finding[]): boolean {
  return findings.some(({ severity }) => severity === 'blocker')
}

/** For a storage that would hold anything. "hypervisor" has nothing to do with ISOs. */
export function purposeByName(name: string): FoundStorage['holds'][number] {
  if (/backup/i.test(name)) return 'backups'
  return /(^|[^a-z])iso/i.test(name) ? 'isos' : 'disks'
}
