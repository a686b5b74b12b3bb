import type { Difference } from '@berth/contracts'
import type { Generated } from 'kysely'

/** What the reconciler remembers of one VMID on one node. */
export interface InspectionTable {
  node_id: number
  vmid: number
  /** Names the newest look. An older one may conclude nothing. */
  look: string | null
  looked_at: Generated<Date>
  /** Whether the last look left nothing to come back to. */
  is_settled: Generated<boolean>
  /** As the survey had it then. Null if it did not list the VM on this node. */
  outline: string | null
  /** The last bridge that the VM and its server both had. */
  agreed_bridge: string | null
  /** The VM is older than the reconciler, and has not been seen with its server's settings yet. */
  is_inherited: Generated<boolean>
  /** How often each aspect has been corrected lately. */
  corrections: Generated<Partial<Record<string, number>>>
  corrected_at: Date | null
}

export interface FindingTable {
  id: Generated<number>
  node_id: number
  vmid: number
  kind: Difference['kind']
  server_id: number | null
  details: Pick<Difference, 'moved_to' | 'settings' | 'machine'>
  obstacle: string | null
  since: Generated<Date>
  dismissed_by: string | null
}
