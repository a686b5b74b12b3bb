import type { TokenWish } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { adminsOnly, found, invalid } from '../../http/refusals.ts'
import { holdAccount } from '../account/hold-account.ts'
import { type Author, record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import type { Actor, SessionActor } from '../sessions/actor.ts'
import { newSecret, plainTextOf } from './plain-text.ts'
import { tokenRefusal } from './refusals.ts'
import {
  insertToken,
  type ListedToken,
  markRevoked,
  type NewToken,
  tokenChange,
  type TokenSet,
} from './store.ts'

export type IssuedToken = ListedToken & { plain_text_token: string }

export function issueAdminToken(
  db: Database,
  actor: SessionActor,
  wish: TokenWish,
): Promise<IssuedToken> {
  return db.transaction(async () => {
    // Held, or a demotion at this very moment would miss the new token.
    if (!(await holdAccount(db, actor)).root_admin) throw adminsOnly()
    return issueToken(db, actor, { ...wish, scope: 'admin' })
  })
}

/** Call it with the actor's account held. */
export async function issueToken(
  db: Database,
  actor: SessionActor,
  fields: Omit<NewToken, 'user_id'>,
): Promise<IssuedToken> {
  const secret = newSecret()
  const token = await insertToken(db, { ...fields, user_id: actor.id }, secret)
  if (token.expired) throw invalid('expires_at', 'Must be in the future.')
  const summary = `Created the ${token.read_only ? 'read-only ' : ''}API token ${token.name}`
  await record(db, actor, { event: 'token.create', summary })
  await announce(db, tokenChange({ user_id: actor.id }))
  return { ...token, plain_text_token: plainTextOf({ id: token.id, secret }) }
}

export function revokeOne(db: Database, actor: Actor, among: TokenSet, id: number): Promise<void> {
  return db.transaction(async () => {
    const [token] = await markRevoked(db, among, id)
    await recordRevocations(db, actor, [found(token, 'token')])
  })
}

/** For good: promoting a demoted admin again brings no token back. */
export async function revokeAll(db: Database, author: Author, among: TokenSet): Promise<void> {
  await recordRevocations(db, author, await markRevoked(db, among))
}

/** Whoever controls an admin's account can create tokens, so a token leaves those accounts alone. */
export function keepTokensOffAdmins(author: Author, user: { root_admin?: boolean }): void {
  if (author?.token && user.root_admin) throw tokenRefusal('token_admin_account')
}

async function recordRevocations(
  db: Database,
  author: Author,
  tokens: { name: string; user_id: number | null }[],
): Promise<void> {
  const happenings = tokens.map(({ name, user_id }) => ({
    event: 'token.revoke',
    summary: `Revoked the API token ${name}`,
    userId: user_id ?? undefined,
  }))
  await record(db, author, ...happenings)
  await announce(db, ...tokens.map(tokenChange))
}
