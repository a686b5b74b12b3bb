import type { Limitation } from '@berth/contracts'
import type { Generated } from 'kysely'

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

/** A private key that Berth made for an address where there is no node yet. */
export interface PreparedKeyTable {
  fqdn: string
  port: number
  sealed_key: string
  public_key: string
  wanted_at: Generated<Date>
}
