import { type createAccountToken, MOST_ACCOUNT_TOKENS, type Parsed } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { holdAccount } from '../account/hold-account.ts'
import { servers, withId } from '../servers/store.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { type IssuedToken, issueToken } from './rules.ts'
import { countTokens, customerTokensOf, forgetOldRevoked } from './store.ts'

type Wish = Omit<Parsed<typeof createAccountToken, 'body'>, 'current_password'>

export function issueCustomerToken(
  db: Database,
  actor: SessionActor,
  { servers: chosen, ...wish }: Wish,
): Promise<IssuedToken> {
  return db.transaction(async () => {
    // Held, or a new password at this very moment would miss the new token.
    await holdAccount(db, actor)
    if ((await countTokens(db, customerTokensOf(actor.id))) >= MOST_ACCOUNT_TOKENS) {
      const message = `An account can have ${MOST_ACCOUNT_TOKENS} API tokens. Revoke one first.`
      throw conflict('too_many_tokens', message)
    }
    await forgetOldRevoked(db, customerTokensOf(actor.id))
    if (chosen === null) return issueToken(db, actor, { ...wish, scope: 'own_servers' })
    const serverIds = await holdOwnServers(db, actor.id, chosen)
    return issueToken(db, actor, { ...wish, scope: 'chosen_servers', serverIds })
  })
}

/** Held, so that none is deleted or given away before the token names it. */
async function holdOwnServers(db: Database, userId: number, ids: string[]): Promise<number[]> {
  const own = await servers(db)
    .where('user_id', '=', userId)
    .where(({ or }) => or(ids.map(withId)))
    .orderBy('id')
    .forShare()
    .execute()
  const missing = ids.find(
    (id) => !own.some(({ uuid, uuid_short }) => [uuid, uuid_short].includes(id)),
  )
  if (missing) throw invalid('servers', `You have no server with the id ${missing}.`)
  return own.map(({ id }) => id)
}
