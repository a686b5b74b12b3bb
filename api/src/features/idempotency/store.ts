import { sql } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import { DAY } from '../../durations.ts'
import { conflict } from '../../http/refusals.ts'
import { withCommas } from '../../http/wording.ts'
import { LIMITS, noteRefusal } from '../../limits.ts'

/** Longer than a day, since billing systems retry a failed order in their next daily run. */
const KEY_DAYS = 7

export interface Claim {
  user_id: number
  key_hash: string
  sealed_fingerprint: string
  attempt: string
}

export interface Holder {
  attempt: string
  sealed_fingerprint: string
  sealed_reply: string | null
  carried_out: boolean
  overdue: boolean
}

/** Takes the key if it is new or expired. Gives whoever holds it now, or null if it was just freed. */
export async function claimKey(db: Database, claim: Claim, holdMs: number): Promise<Holder | null> {
  const fresh = {
    ...claim,
    held_until: fromNow(holdMs),
    carried_out: false,
    sealed_reply: null,
    expires_at: fromNow(KEY_DAYS * DAY),
  }
  await db.query
    .insertInto('idempotency_keys')
    .values(fresh)
    .onConflict((key) =>
      key
        .columns(['user_id', 'key_hash'])
        .doUpdateSet(fresh)
        .where('idempotency_keys.expires_at', '<', NOW),
    )
    .execute()
  const holder = await db.query
    .selectFrom('idempotency_keys')
    .select(['attempt', 'sealed_fingerprint', 'sealed_reply', 'carried_out'])
    // Unlike `now()`, this moves on inside a transaction.
    .select(sql<boolean>`held_until < clock_timestamp()`.as('overdue'))
    .where('user_id', '=', claim.user_id)
    .where('key_hash', '=', claim.key_hash)
    .executeTakeFirst()
  return holder ?? null
}

/** Call it in the change's transaction, which it fails if another request has taken the key over. */
export async function markCarriedOut(db: Database, attempt: string): Promise<void> {
  const { numUpdatedRows } = await db.query
    .updateTable('idempotency_keys')
    .set({ carried_out: true })
    .where('attempt', '=', attempt)
    .executeTakeFirst()
  if (numUpdatedRows > 0) return
  throw conflict(
    'idempotency_taken_over',
    'A later request with this Idempotency-Key has taken over. Send it again for the reply.',
  )
}

/** Call it with the key claimed. No older key gives way, since its call could then be repeated. */
export async function assertRoomForKey(db: Database, userId: number): Promise<void> {
  const most = LIMITS['idempotency-keys']
  const surplus = await db.query
    .selectFrom('idempotency_keys')
    .select('attempt')
    .where('user_id', '=', userId)
    .where('expires_at', '>', NOW)
    .offset(most)
    .limit(1)
    .executeTakeFirst()
  if (!surplus) return
  noteRefusal('idempotency-keys')
  throw conflict(
    'too_many_idempotency_keys',
    `An account can use ${withCommas(most)} Idempotency-Keys in ${KEY_DAYS} days. Send the call without one, or later.`,
  )
}

export async function keepReply(db: Database, attempt: string, sealed: string): Promise<void> {
  await db.query
    .updateTable('idempotency_keys')
    .set({ sealed_reply: sealed, carried_out: true })
    .where('attempt', '=', attempt)
    .execute()
}

/** Frees the key for another try, unless this attempt changed something. */
export async function abandon(db: Database, attempt: string): Promise<void> {
  await db.query
    .deleteFrom('idempotency_keys')
    .where('attempt', '=', attempt)
    .where('carried_out', '=', false)
    .execute()
}

export async function pruneIdempotencyKeys(db: Database): Promise<void> {
  await db.query.deleteFrom('idempotency_keys').where('expires_at', '<', NOW).execute()
}
