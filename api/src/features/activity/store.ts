import type { Resource } from '@berth/contracts'
import { type Database, fromNow } from '../../database/database.ts'
import { DAY } from '../../durations.ts'
import { type AddressedChange, announce, serverChange } from '../events/changes.ts'
import { markCarriedOut } from '../idempotency/store.ts'

export const RETENTION_MS = 90 * DAY

/** A user, a visitor known by address alone, or null for Berth itself. */
export type Author = {
  ip: string
  id?: number
  user?: { name: string }
  token?: { name: string }
  attempt?: string
} | null

export interface Happening {
  event: string
  /**
   * A customer reads this when it concerns them: no secrets, and nothing of a node's. Pages may
   * follow it with the server's name.
   */
  summary: string
  failed?: boolean
  /** Whose account it concerns. For a server, that is its owner. */
  userId?: number
  server?: { id: number; uuid: string; name: string; user_id: number }
  /** What open pages must refetch. A `server` above is announced without being listed here. */
  changed?: Resource[]
}

/** Logs changes and announces them. Call it inside their transaction: all three or none. */
export async function record(
  db: Database,
  author: Author,
  ...happenings: Happening[]
): Promise<void> {
  if (happenings.length === 0) return
  // Every change passes here, so none can commit without using up its Idempotency-Key.
  if (author?.attempt && happenings.some(({ failed }) => !failed)) {
    await markCarriedOut(db, author.attempt)
  }
  const concerned = ({ userId, server }: Happening): number | undefined =>
    userId ?? server?.user_id ?? author?.id
  const entries = happenings.map((happening) => ({
    event: happening.event,
    summary: happening.summary,
    outcome: happening.failed ? ('failure' as const) : ('success' as const),
    actor_id: author?.id,
    actor_name: author?.user?.name,
    token_name: author?.token?.name,
    ip: author?.ip,
    user_id: concerned(happening),
    server_id: happening.server?.id,
    server_name: happening.server?.name,
  }))
  await db.query.insertInto('activity').values(entries).execute()
  const changes = happenings.flatMap((happening): AddressedChange[] => [
    { resource: 'activity', userId: concerned(happening) },
    ...(happening.changed ?? []).map((resource) => ({ resource })),
    ...(happening.server ? [serverChange(happening.server)] : []),
  ])
  await announce(db, ...changes)
}

export async function pruneActivity(db: Database): Promise<void> {
  await db.query.deleteFrom('activity').where('created_at', '<', fromNow(-RETENTION_MS)).execute()
}
