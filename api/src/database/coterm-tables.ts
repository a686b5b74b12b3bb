import type { CotermSoftware } from '@berth/contracts'
import type { Generated } from 'kysely'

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
