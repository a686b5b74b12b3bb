import type { Limitation } from '@berth/contracts'
import type { Generated } from 'kysely'

export interface ClusterTable {
  id: Generated<number>
  /** As the driver tells clusters apart. With the name, null for a lone node. */
  key: string | null
  name: string | null
  /** Every VMID in the last survey, Berth's or not. */
  seen_vmids: Generated<number[]>
}

export interface NodeTable extends LibvirtNodeColumns {
  id: Generated<number>
  location_id: number
  cluster_id: number
  name: string
  name_in_cluster: string
  /** The members' names when the node was last placed in its cluster; null until it is. */
  cluster_members: string[] | null
  fqdn: string
  port: number
  verify_tls: boolean
  tls_fingerprint: string | null
  token_id: string | null
  /** The token's secret, or the private key for SSH. */
  sealed_secret: string | null
  memory: number
  memory_overallocate: number
  disk: number
  disk_overallocate: number
  vm_storage: string
  backup_storage: string
  iso_storage: string
  network: string
  coterm_id: number | null
  simulated: Generated<boolean>
}

export interface LibvirtNodeColumns {
  driver: Generated<'proxmox' | 'libvirt'>
  /** Null for Proxmox. */
  via: 'ssh' | 'local' | null
  ssh_user: string | null
  ssh_host_key: string | null
  ssh_public_key: string | null
  limitations: Generated<Limitation[]>
  /** Null until the node has told them, and after a change of its settings. */
  limitations_read_at: Date | null
}

export interface NodeHealthTable {
  node_id: number
  online: boolean
  problem: string | null
  version: string | null
  cores: number | null
  cpu_used: number | null
  memory_used: number | null
  last_seen_at: Date | null
  down_since: Date | null
  /** Whether webhooks have been told of the current outage. */
  outage_reported: Generated<boolean>
}

/** A private key that Berth made for an address where there is no node yet. */
export interface PreparedKeyTable {
  fqdn: string
  port: number
  sealed_key: string
  public_key: string
  wanted_at: Generated<Date>
}
