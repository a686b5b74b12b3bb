import type { Generated } from 'kysely'

export interface ActivityTable {
  id: Generated<number>
  event: string
  summary: string
  outcome: 'success' | 'failure'
  actor_id: number | null
  actor_name: string | null
  /** The API token that the actor used. */
  token_name: string | null
  ip: string | null
  /** Whose account or server it concerns. */
  user_id: number | null
  server_id: number | null
  server_name: string | null
  created_at: Generated<Date>
}
