import type { LoadErrorKind } from '@berth/contracts'
import type { Generated } from 'kysely'

/** All reports of one failure. `route` and `browser` are the latest report's. */
export interface LoadErrorTable {
  id: Generated<number>
  remote: string
  version: string
  kind: LoadErrorKind
  message: string
  count: Generated<number>
  route: string | null
  browser: string | null
  first_seen_at: Generated<Date>
  last_seen_at: Generated<Date>
}

/** A version that one session gets in place of the pinned one. */
export interface PreviewTable {
  session_id: number
  remote: string
  version: string
  /** Where it was started: panels of several environments may share a database. */
  environment: string
}
