import type { Change } from '@berth/contracts'
import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'

export const CHANGES_CHANNEL = 'berth_changes'

/** Admins hear of every change; a customer of settings, and of those addressed to them. */
export interface AddressedChange extends Change {
  userId?: number
  forEveryone?: true
  /** For that user alone: the server is another's now, which to a customer is as good as removed. */
  lostAccess?: true
  /** Kept from the pages of admins but that user. They would refetch for every server's samples. */
  isRoutine?: boolean
}

/** Tells every process's event streams, when and only if the current transaction commits. */
export function announce(db: Database, ...changes: AddressedChange[]): Promise<void> {
  const payloads = changes.map((change) => JSON.stringify(change))
  return db.notify(CHANGES_CHANNEL, payloads)
}

/** As `announce`, as part of another statement. */
export function announcing(change: AddressedChange): RawBuilder<unknown> {
  return sql`pg_notify(${CHANGES_CHANNEL}, ${JSON.stringify(change)})`
}

export function serverChange(
  server: { uuid: string; user_id: number },
  resource: Change['resource'] = 'server',
): AddressedChange {
  return { resource, server: server.uuid, userId: server.user_id }
}
