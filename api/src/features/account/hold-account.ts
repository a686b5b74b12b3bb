import type { Database } from '../../database/database.ts'
import { signedOut } from '../../http/refusals.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { findSession } from '../sessions/store.ts'
import { lockUser, type UserRow } from '../users/store.ts'

/**
 * Begins each change to how the actor signs in. A new password may have ended their session since
 * the request was let in, and the request must not take the account back.
 */
export async function holdAccount(db: Database, actor: SessionActor): Promise<UserRow> {
  const user = await lockUser(db, actor.id)
  if (!(await findSession(db, { id: actor.sessionId }))) throw signedOut()
  return user
}
