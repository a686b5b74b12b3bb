import type { Generated } from 'kysely'

/** It has its one row from a restore until an admin accepts the report. */
export interface RecoveryTable {
  backup_taken_at: Date
  restored_at: Generated<Date>
}

/** A node that did not answer when the report was accepted. It waits for a report of its own. */
export interface HeldNodeTable extends RecoveryTable {
  node_id: number
}
