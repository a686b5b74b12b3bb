import { sql } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import { DAY, MINUTE } from '../../durations.ts'
import { CHALLENGE_MS } from '../sessions/challenges.ts'
import { hashOf, newToken } from '../sessions/tokens.ts'
import { isTokenLive } from '../tokens/store.ts'

const LIFETIME_MS = 2 * MINUTE
const REMEMBERED_MS = DAY

export interface Link {
  id: number
  user_id: number
  used: boolean
  expired: boolean
  issuer_live: boolean
  /** The short id of the server to land on, while it is still the user's. */
  server: string | null
}

export type LinkKey = { token: string } | { offeredTo: number }

/** Gives the token. Only its hash is stored. */
export async function insertLink(
  db: Database,
  link: { user_id: number; api_token_id: number; server_id: number | null },
): Promise<string> {
  const token = newToken()
  await db.query
    .insertInto('sign_on_links')
    .values({ ...link, token_hash: hashOf(token), expires_at: fromNow(LIFETIME_MS) })
    .execute()
  return token
}

export function findLink(db: Database, key: LinkKey): Promise<Link | undefined> {
  return db.query
    .selectFrom('sign_on_links as link')
    .innerJoin('api_tokens', 'api_tokens.id', 'link.api_token_id')
    .leftJoin('servers', (join) =>
      join.onRef('servers.id', '=', 'link.server_id').onRef('servers.user_id', '=', 'link.user_id'),
    )
    .select(['link.id', 'link.user_id', 'servers.uuid_short as server'])
    .select(sql<boolean>`link.used_at is not null`.as('used'))
    .select(sql<boolean>`link.expires_at <= now()`.as('expired'))
    .select(isTokenLive.as('issuer_live'))
    .where((is) =>
      'token' in key
        ? is('link.token_hash', '=', hashOf(key.token))
        : is('link.offered_to', '=', key.offeredTo),
    )
    .executeTakeFirst()
}

export async function markUsed(db: Database, { id }: Link): Promise<void> {
  await db.query.updateTable('sign_on_links').set({ used_at: NOW }).where('id', '=', id).execute()
}

/** It replaces the session's earlier offer, and waits for an answer as long as a challenge does. */
export async function offerLink(db: Database, { id }: Link, sessionId: number): Promise<void> {
  await withdrawOffer(db, sessionId)
  await db.query
    .updateTable('sign_on_links')
    .set({ offered_to: sessionId, expires_at: fromNow(CHALLENGE_MS) })
    .where('id', '=', id)
    .execute()
}

export async function withdrawOffer(db: Database, sessionId: number): Promise<void> {
  await db.query
    .updateTable('sign_on_links')
    .set({ offered_to: null })
    .where('offered_to', '=', sessionId)
    .execute()
}

export async function pruneSignOnLinks(db: Database): Promise<void> {
  await db.query
    .deleteFrom('sign_on_links')
    .where('expires_at', '<', fromNow(-REMEMBERED_MS))
    .execute()
}
