import type { Database } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
import { endEarlierAccess } from '../account/earlier-access.ts'
import { record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { hashPassword } from '../sessions/passwords.ts'
import { markVerified } from '../users/email-claims.ts'
import { lockUser, saveUser } from '../users/store.ts'
import { findLink } from './store.ts'

/** It opens no session, so that signing in still asks for a second factor. */
export async function setPasswordByLink(
  db: Database,
  { token, password }: { token: string; password: string },
  { actor, ip }: { actor: Actor | null; ip: string },
): Promise<void> {
  const { user_id: userId, mailed } = await liveLink(db, token)
  const passwordHash = await hashPassword(password)
  await db.transaction(async () => {
    const user = await lockUser(db, userId)
    // Again, now that the user is held: of two requests with one link, the second finds it gone.
    await liveLink(db, token)
    await saveUser(db, userId, { passwordHash })
    if (mailed) await markVerified(db, user)
    const author = actor ?? { id: userId, user, ip }
    await endEarlierAccess(db, author, userId, actor?.sessionId ?? null)
    const summary = `Set the password of ${user.email} with a link`
    await record(db, author, { event: 'account.password', summary, userId })
  })
}

export async function liveLink(
  db: Database,
  token: string,
): Promise<{ user_id: number; mailed: boolean }> {
  const link = await findLink(db, token)
  if (link) return link
  const message = 'This link has expired, has been used, or was replaced by a newer one.'
  throw new Refusal(410, { message, code: 'link_void' })
}
