import type { Backup, Server, Snapshot } from '@berth/contracts'
import type { Generated } from 'kysely'

export interface BackupTable {
  id: Generated<number>
  uuid: Generated<string>
  server_id: number
  /** Where its archive is. The server and the node's settings may change; these do not. */
  node_id: number
  storage: string
  vmid: number
  /** What its disk was installed from, which a reinstall may since have replaced. */
  image: Server['image']
  /** The server's at the time, for the same reason. */
  disks: Generated<string[]>
  name: string
  mode: Backup['mode']
  compression: Backup['compression_type']
  locked: boolean
  scheduled: boolean
  state: Generated<Backup['state']>
  failure: string | null
  size: number | null
  created_at: Generated<Date>
  completed_at: Date | null
  /** The row outlasts its deletion, until its archive is gone and the rate limit has done with it. */
  deleted_at: Date | null
  /** When to try removing its archive. Null if that is wanted, or known to be gone. */
  sweep_at: Date | null
}

export interface BackupScheduleTable {
  server_id: number
  /** 1 is Monday; null is every day. */
  weekday: number | null
  /** HH:MM */
  time: string
  time_zone: string
  keep: number
  next_run_at: Date
  skipped_at: Date | null
  skipped_because: string | null
}

export interface SnapshotTable {
  id: Generated<number>
  uuid: Generated<string>
  server_id: number
  name: string
  state: Generated<Snapshot['state']>
  failure: string | null
  created_at: Generated<Date>
}
