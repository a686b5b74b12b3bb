/** What one stream may hear, and for how long. */

import type { Change } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import type { Actor } from '../sessions/actor.ts'
import { findSession } from '../sessions/store.ts'
import { isStillLive } from '../tokens/store.ts'
import type { AddressedChange } from './changes.ts'

/** The change as this actor is told of it, or null if it is not for them. */
export function asHeardBy(actor: Actor, addressed: AddressedChange): Change | null {
  const { userId, forEveryone, lostAccess, isRoutine, ...change } = addressed
  const own = userId === actor.id
  if (actor.user.root_admin) return isRoutine && !own && !actor.token ? null : change
  if (lostAccess) change.removed = true
  if (!actor.token) return own || forEveryone || change.resource === 'settings' ? change : null
  const inReach = change.server && (actor.token.servers?.includes(change.server) ?? true)
  return own && inReach ? change : null
}

/** Whether a change is worth asking `mayGoOn` again. */
export function concernsStanding(actor: Actor, change: AddressedChange): boolean {
  const touchesAccess = change.resource === (actor.token ? 'token' : 'user')
  return change.userId === actor.id && touchesAccess
}

/** A stream lasts only while its token does, or its session with the id and role that it was opened under. */
export async function mayGoOn(
  db: Database,
  { id, token, sessionId, user }: Actor,
): Promise<boolean> {
  if (token) return isStillLive(db, token.id)
  const session = sessionId === null ? null : await findSession(db, { id: sessionId })
  return session?.userId === id && session.user.root_admin === user.root_admin
}
