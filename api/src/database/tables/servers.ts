import type { Firewall, Server, ServerStatus } from '@berth/contracts'
import type { Generated, GeneratedAlways } from 'kysely'
import type { Power } from '../../drivers/driver.ts'
import type { NodeTask } from '../../jobs/node-tasks.ts'
import type { MoveColumns } from './moves.ts'
import type { UsageColumns } from './usage.ts'

export interface ServerTable extends UsageColumns, AdoptionColumns, MoveColumns {
  id: Generated<number>
  uuid: string
  uuid_short: GeneratedAlways<string>
  user_id: number
  node_id: number
  cluster_id: number
  vmid: number
  vmid_is_automatic: boolean
  /** The plan that it was last given. Its limits are its own. */
  plan_id: number | null
  name: string
  hostname: string
  description: string | null
  /** The operation in progress or failed. */
  operation_status: Exclude<ServerStatus, 'suspended'>
  /** Why the operation that last changed that status failed. Later ones may have run since. */
  status_reason: string | null
  suspended_at: Date | null
  /** For display and filters. Access checks read the two columns that it is made from. */
  status: GeneratedAlways<ServerStatus>
  cpu: number
  memory: number
  disk: number
  snapshot_limit: number | null
  backup_limit: number | null
  bandwidth_limit: number | null
  bandwidth_used: Generated<number>
  mac_address: string | null
  ssh_keys: string[]
  /** Null leaves the template's. */
  nameservers: string[] | null
  iso_ids: Generated<number[]>
  /** The driver's device ids. Null until they have been read from a new VM. */
  boot_order: string[] | null
  /** The ids of the disks that came with its template. The first has the size `disk`. */
  disks: Generated<string[]>
  image: Server['image']
  firewall: Generated<Firewall>
  /** The aspects in which the VM may differ from this row. */
  stale_aspects: Generated<string[]>
  /** The VLANs that its pools gave it earlier, which a backup or a snapshot may bring back. */
  former_vlans: Generated<number[]>
  sync_failed_at: Date | null
  /** Puts off a sync that nobody waits for. Any further change ends the delay. */
  sync_after: Date | null
  /** `requested` from before a clone is sent, `made` once it is known to have given a VM. */
  machine: Generated<'none' | 'requested' | 'made'>
  /** The last write to the node, until it is known to have ended. It outlives its operation. */
  node_task: NodeTask | null
  created_at: Generated<Date>
}

/** The columns of `servers` for a VM that Berth did not make. */
export interface AdoptionColumns {
  /** While this is set, Berth enforces nothing on the VM but a suspension. */
  awaits_acceptance: Generated<boolean>
  /** Imported, and still the old panel's to run: each import takes that panel's changes. */
  follows_old_panel: Generated<boolean>
  /** Whether a suspension turned off its start with the node, before it was accepted. */
  is_autostart_held: Generated<boolean>
  /** Where its adapter was found, if neither its node nor a pool would put it there. */
  own_bridge: string | null
  own_vlan: number | null
}

export interface ServerReadingTable {
  server_id: number
  /** Null while unknown. */
  power: Power | null
  cpu_used: Generated<number>
  memory_used: Generated<number>
  memory_total: Generated<number>
  uptime: Generated<number>
  /** When the VM was last read directly. */
  read_at: Generated<Date>
  restart_required_since: Date | null
  /** Until then someone is looking, so the watcher reads this VM on every round. */
  watched_until: Generated<Date>
}
