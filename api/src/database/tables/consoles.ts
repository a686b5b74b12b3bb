import type { ConsoleType, CotermSoftware } from '@berth/contracts'
import type { Generated } from 'kysely'

/** A ticket, and once it is redeemed, the open console. */
export interface ConsoleTable {
  id: Generated<number>
  ticket_hash: string
  session_id: number
  user_id: number
  server_id: number
  type: ConsoleType
  ip: string
  created_at: Generated<Date>
  redeemed_at: Date | null
  /** The relaying process keeps moving it on, so a dead one's consoles stop counting. */
  expires_at: Date
  /** The coterm that may redeem it. */
  coterm_id: number | null
  /** How things stood when a coterm redeemed it, for whichever process is next asked about it. */
  owner_id: number | null
  by_admin: Generated<boolean>
}

export interface CotermTable {
  id: Generated<number>
  name: string
  fqdn: string
  port: number
  is_tls_enabled: boolean
  software: CotermSoftware
  token_id: string
  /** Sealed and not hashed, because it also signs what browsers show the coterm. */
  sealed_token: string
  is_online: Generated<boolean>
  last_seen_at: Date | null
}

/** A login that a node may have for a coterm. It is noted before the node is asked to make it. */
export interface ConsolePassTable {
  name: string
  node_id: number
  /** No foreign key: the login must be removed even if its console's row is gone. */
  console_id: number | null
  revoke_at: Date
}
