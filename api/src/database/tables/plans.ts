import type { Generated } from 'kysely'

/** A null limit is unlimited. */
export interface PlanTable {
  id: Generated<number>
  name: string
  description: string | null
  cpu: number
  memory: number
  disk: number
  snapshots: number | null
  backups: number | null
  bandwidth: number | null
  port_speed: number | null
  ipv4_count: Generated<number>
  ipv6_count: Generated<number>
  /** A deleted plan keeps its row, so its servers still name it and deleting locks none of them. */
  deleted_at: Date | null
}
