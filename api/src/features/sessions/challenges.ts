import { type Database, fromNow, NOW } from '../../database/database.ts'
import { MINUTE } from '../../durations.ts'
import { hashOf, newToken } from './tokens.ts'

export const CHALLENGE_MS = 10 * MINUTE

export interface Challenge {
  userId: number
  bySignOn: boolean
}

/** Gives the token for the cookie. */
export async function openChallenge(
  db: Database,
  { userId, bySignOn }: Challenge,
): Promise<string> {
  const token = newToken()
  await db.query
    .insertInto('sign_in_challenges')
    .values({
      token_hash: hashOf(token),
      user_id: userId,
      by_sign_on: bySignOn,
      expires_at: fromNow(CHALLENGE_MS),
    })
    .execute()
  return token
}

/** One that single sign-on opened is void once its user is an admin. */
export function findChallenge(db: Database, token: string): Promise<Challenge | undefined> {
  return db.query
    .selectFrom('sign_in_challenges')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id as userId', 'by_sign_on as bySignOn'])
    .where('token_hash', '=', hashOf(token))
    .where('expires_at', '>', NOW)
    .where((is) => is.not(is.and({ by_sign_on: true, root_admin: true })))
    .executeTakeFirst()
}

export async function closeChallenge(db: Database, token: string): Promise<void> {
  await db.query.deleteFrom('sign_in_challenges').where('token_hash', '=', hashOf(token)).execute()
}

export async function closeChallengesOf(db: Database, userId: number): Promise<void> {
  await db.query.deleteFrom('sign_in_challenges').where('user_id', '=', userId).execute()
}

export async function pruneChallenges(db: Database): Promise<void> {
  await db.query.deleteFrom('sign_in_challenges').where('expires_at', '<', NOW).execute()
}
