import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { MINUTE } from '../../durations.ts'
import { Refusal } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import { noteRefusal, THROTTLES } from '../../limits.ts'
import type { ServerRow } from '../servers/store.ts'

const MOST_IN_WINDOW = THROTTLES.backups.allowed
export const RATE_WINDOW_MS = THROTTLES.backups.seconds * 1000

/** How long until the server may start another backup. Failed and deleted ones count too. */
export async function rateLimitWait(db: Database, server: ServerRow): Promise<number> {
  const oldestInWindow = await db.query
    .selectFrom('backups')
    .select(sql<number>`extract(epoch from now() - created_at)::float8 * 1000`.as('ageMs'))
    .where('server_id', '=', server.id)
    .orderBy('id', 'desc')
    .offset(MOST_IN_WINDOW - 1)
    .limit(1)
    .executeTakeFirst()
  return oldestInWindow ? Math.max(0, RATE_WINDOW_MS - oldestInWindow.ageMs) : 0
}

export function tooManyBackups(waitMs: number): Refusal {
  noteRefusal('backups')
  const limit = `A server can start ${MOST_IN_WINDOW} backups in ${RATE_WINDOW_MS / MINUTE} minutes.`
  const message = `${limit} Try again in ${counted(Math.ceil(waitMs / MINUTE), 'minute')}.`
  const retryAfter = String(Math.ceil(waitMs / 1000))
  return new Refusal(429, { message, code: 'throttled' }, { 'retry-after': retryAfter })
}
