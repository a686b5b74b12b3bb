import type { Generated } from 'kysely'

/** An admin's opens /api/admin and /api/application; the others are customers', for /api/client. */
export type TokenScope = 'admin' | 'own_servers' | 'chosen_servers'

/** A revoked token keeps its row, so that whoever still sends it can be told why it fails. */
export interface ApiTokenTable {
  id: Generated<number>
  /** The creator, as whom it acts. Null once that user is deleted. */
  user_id: number | null
  scope: TokenScope
  name: string
  secret_hash: string
  read_only: boolean
  created_at: Generated<Date>
  last_used_at: Date | null
  expires_at: Date | null
  revoked_at: Date | null
}

export interface IdempotencyKeyTable {
  user_id: number
  key_hash: string
  /** A hash of the request. Sealed, since a password in that request could be guessed from it. */
  sealed_fingerprint: string
  /** The one request that may carry it out. */
  attempt: string
  /** After this, another may take its place, unless it has been carried out. */
  held_until: Date
  carried_out: Generated<boolean>
  sealed_reply: string | null
  expires_at: Date
}
