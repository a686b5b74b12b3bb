import type { ServerHistory, Timeframe } from '@berth/contracts'
import type { Generated, GeneratedAlways } from 'kysely'
import type { Totals } from '../../drivers/statistics.ts'
import type { Meter } from '../../features/bandwidth/accounting.ts'
import type { FormerUsage } from '../../features/bandwidth/echoes.ts'

/** The columns of `servers` that meter and throttle it. */
export interface UsageColumns {
  /** As metered. `bandwidth_used` is their sum, unless an admin has set it. */
  bandwidth_in: Generated<number>
  bandwidth_out: Generated<number>
  /** The start of the month that the usage belongs to. */
  bandwidth_period: Generated<Date>
  /** Whether the owner has been told of 80% in this period. */
  bandwidth_warned: Generated<boolean>
  throttled: GeneratedAlways<boolean>
  /** Bytes a second that the VM's adapter allows when it is not throttled. */
  own_speed_limit: number | null
  /** In Mbit/s, and 0 for unlimited. Once an admin has set it, it replaces the adapter's own. */
  port_speed: number | null
  former_usages: Generated<FormerUsage[]>
  meter: Meter | null
  meter_tried_at: Generated<Date>
  /** What the node remembers of this VMID from before then is another VM's. */
  machine_made_at: Date | null
}

export interface ServerHistoryTable {
  server_id: number
  timeframe: Timeframe
  /** Null when the node gave none. */
  history: ServerHistory | null
  fetched_at: Date
}

/** The last sample of a server whose node keeps no history. */
export interface ServerTotalsTable {
  server_id: number
  /** How many have been taken. */
  samples: number
  node_id: number
  taken_at: Date
  totals: Totals
}

/** A ring for each server and timeframe: a new step takes the slot of the oldest. */
export interface ServerAverageTable {
  server_id: number
  timeframe: Timeframe
  slot: number
  starts_at: Date
  /** How much of the step the averages cover. */
  seconds: number
  cpu_used: number
  memory_used: number
  network_in: number
  network_out: number
  disk_read: number
  disk_write: number
}
