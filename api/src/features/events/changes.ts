import type { Change } from '@berth/contracts'
import { sql } from 'kysely'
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
export async function announce(db: Database, ...changes: AddressedChange[]): Promise<void> {
  if (changes.length === 0) return
  const payloads = changes.map((change) => JSON.stringify(change))
  await sql`
    select pg_notify(${CHANGES_CHANNEL}, payload) from unnest(${payloads}::text[]) as payload
  `.execute(db.query)
}

export function serverChange(
  server: { uuid: string; user_id: number },
  resource: Change['resource'] = 'server',
): AddressedChange {
  return { resource, server: server.uuid, userId: server.user_id }
}
