import type { createToken, NewApiToken, Parsed } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { adminsOnly, found, invalid } from '../../http/refusals.ts'
import { holdAccount } from '../account/hold-account.ts'
import { type Author, record } from '../activity/store.ts'
import type { Actor, SessionActor } from '../sessions/actor.ts'
import { newSecret, plainTextOf } from './plain-text.ts'
import { tokenRefusal } from './refusals.ts'
import { insertToken, markRevoked } from './store.ts'

export function issueToken(
  db: Database,
  actor: SessionActor,
  fields: Parsed<typeof createToken, 'body'>,
): Promise<NewApiToken> {
  return db.transaction(async () => {
    // Held, or a demotion at this very moment would miss the new token.
    if (!(await holdAccount(db, actor)).root_admin) throw adminsOnly()
    const secret = newSecret()
    const token = await insertToken(db, { ...fields, user_id: actor.id, secret })
    if (token.expired) throw invalid('expires_at', 'Must be in the future.')
    const summary = `Created the ${token.read_only ? 'read-only ' : ''}API token ${token.name}`
    await record(db, actor, { event: 'token.create', summary, changed: ['token'] })
    return { ...token, plain_text_token: plainTextOf({ id: token.id, secret }) }
  })
}

export function revokeOne(db: Database, actor: Actor, tokenId: number): Promise<void> {
  return db.transaction(async () => {
    const [token] = await markRevoked(db, 'id', tokenId)
    await recordRevocation(db, actor, found(token, 'token'))
  })
}

/** For an admin who is demoted or deleted. Promoting them again brings no token back. */
export async function revokeTokensOf(db: Database, actor: Actor, userId: number): Promise<void> {
  for (const token of await markRevoked(db, 'user_id', userId)) {
    await recordRevocation(db, actor, token)
  }
}

/** Whoever controls an admin's account can create tokens, so a token leaves those accounts alone. */
export function keepTokensOffAdmins(author: Author, user: { root_admin?: boolean }): void {
  if (author?.token && user.root_admin) throw tokenRefusal('token_admin_account')
}

function recordRevocation(db: Database, actor: Actor, { name }: { name: string }): Promise<void> {
  const summary = `Revoked the API token ${name}`
  return record(db, actor, { event: 'token.revoke', summary, changed: ['token'] })
}
