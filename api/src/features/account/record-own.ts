import type { Database } from '../../database/database.ts'
import { record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import type { Actor } from '../sessions/actor.ts'

/** Logs changes to the actor's own account, and tells their other browsers. */
export async function recordOwn(
  db: Database,
  actor: Actor,
  event: string,
  ...summaries: string[]
): Promise<void> {
  await record(db, actor, ...summaries.map((summary) => ({ event, summary })))
  await announce(db, { resource: 'user', userId: actor.id })
}
