import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import type { Actor } from '../sessions/actor.ts'
import { passwordMatches } from '../sessions/passwords.ts'
import { Throttle } from '../sessions/throttle.ts'
import { userRow } from '../users/store.ts'

/** Refuses unless this is the actor's password. Call it outside a transaction. */
export type PasswordCheck = (actor: Actor, password: string) => Promise<void>

export function passwordCheck(db: Database): PasswordCheck {
  // Or a borrowed session could guess the password at leisure.
  const guesses = new Throttle(db, 'current-password')
  return async (actor, password) => {
    const { password_hash } = await userRow(db, actor.id)
    const matched = await guesses.attempt(
      String(actor.id),
      async () => (await passwordMatches(password_hash, password)) || null,
    )
    if (!matched) throw invalid('current_password', 'This is not your current password.')
  }
}
