import type { LeavingServer } from '@berth/contracts'
import type { Generated } from 'kysely'

/** The columns of `servers` that describe its move. */
export interface MoveColumns {
  /** While it moves, it takes up room on this node as well as on its own. */
  moving_to: number | null
  /** From before a move is sent until the nodes have said which of them has the VM. */
  is_move_unsettled: Generated<boolean>
}

export interface MaintenanceTable {
  node_id: number
  moves_servers: boolean
  moved: Generated<number>
  started_by: string
  since: Generated<Date>
}

/** A server that its node's maintenance could not move. */
export interface StuckServerTable {
  server_id: number
  node_id: number
  reasons: LeavingServer['reasons']
  /** The move that failed, if it came to one. */
  operation_id: number | null
  /** Null waits for an admin. */
  retry_at: Date | null
}
