import type { ConsoleType } from '@berth/contracts'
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
