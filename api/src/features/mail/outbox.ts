import { type Selectable, sql } from 'kysely'
import { type Database, fromNow, json, NOW } from '../../database/database.ts'
import type { OutboxTable } from '../../database/tables/mail.ts'
import { DAY } from '../../durations.ts'
import type { Letter } from './letter.ts'

/** After this long, news is stale and the mail is given up. */
const KEEP_TRYING_MS = DAY
const UNCLAIMED_MS = 60_000

export type ClaimedMail = Selectable<OutboxTable> & {
  name: string
  email: string
  locale: string | null
  is_expired: boolean
}

/**
 * Mails a user if the current transaction commits. It never waits on the mail server, and where
 * there is none the mail is dropped later, so callers need not know.
 */
export async function queueMail(
  db: Database,
  userId: number,
  letter: Letter,
  link?: { id?: number; sealedToken: string; expiresAt?: Date },
): Promise<void> {
  await db.query
    .insertInto('outbox')
    .values({
      user_id: userId,
      letter: json(letter),
      password_link_id: link?.id,
      sealed_token: link?.sealedToken,
      expires_at: sql`least(${fromNow(KEEP_TRYING_MS)}, ${link?.expiresAt ?? null}::timestamptz)`,
    })
    .execute()
}

/** Takes the mail that has been due longest. No other process gets it until `holdMs` has passed. */
export function claimMail(db: Database, holdMs: number): Promise<ClaimedMail | undefined> {
  const next = db.query
    .selectFrom('outbox')
    .select('id')
    .where('due_at', '<=', NOW)
    .orderBy('due_at')
    .orderBy('id')
    .limit(1)
    .forUpdate()
    .skipLocked()
  return db.query
    .updateTable('outbox')
    .from('users')
    .set({ due_at: fromNow(holdMs), attempts: sql<number>`attempts + 1` })
    .whereRef('users.id', '=', 'outbox.user_id')
    .where('outbox.id', '=', next)
    .returningAll('outbox')
    .returning([
      'users.name',
      'users.email',
      'users.locale',
      sql<boolean>`expires_at <= now()`.as('is_expired'),
    ])
    .executeTakeFirst()
}

/** Not if it has been claimed again since, or a third process could take it during that attempt. */
export async function postponeMail(
  db: Database,
  { id, attempts }: ClaimedMail,
  pauseMs: number,
  problem: string,
): Promise<void> {
  await db.query
    .updateTable('outbox')
    .set({ due_at: sql`least(${fromNow(pauseMs)}, expires_at)`, problem })
    .where((is) => is.and({ id, attempts }))
    .execute()
}

export async function removeMail(db: Database, id: number): Promise<void> {
  await db.query.deleteFrom('outbox').where('id', '=', id).execute()
}

/** For a process without a mail server. It spares what another process is trying to send. */
export async function dropUnsentMail(db: Database): Promise<void> {
  await db.query
    .deleteFrom('outbox')
    .where((is) =>
      is.or([
        is('attempts', '=', 0).and('created_at', '<', fromNow(-UNCLAIMED_MS)),
        is('expires_at', '<', NOW),
      ]),
    )
    .execute()
}
