import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Database } from '../../database/database.ts'
import { record } from '../activity/store.ts'
import { hasTwoFactor } from '../two-factor/store.ts'
import type { SessionActor } from './actor.ts'
import { openChallenge } from './challenges.ts'
import type { SessionCookies } from './cookies.ts'
import { endSession, openSession } from './store.ts'

/** The part of a route's call that signing in needs. */
export interface Visit {
  actor: SessionActor | null
  request: FastifyRequest
  reply: FastifyReply
}

interface Entrant {
  id: number
  name: string
}

/**
 * Where every way of proving who one is ends. It gives the browser a session or, with two-factor
 * on, a challenge to answer at `/auth/login?step=two-factor`. Call it in the transaction that
 * checked the proof and holds the user's row.
 */
export async function admit(
  db: Database,
  cookies: SessionCookies,
  visit: Visit,
  user: Entrant,
): Promise<{ two_factor: boolean }> {
  if (!(await hasTwoFactor(db, user.id))) {
    await grantSession(db, cookies, visit, user, 'Signed in')
    return { two_factor: false }
  }
  await endEarlierSession(db, visit)
  cookies.challenge(visit.request, visit.reply, await openChallenge(db, user.id))
  return { two_factor: true }
}

/** Only for `admit`, and for the challenge that it opens. */
export async function grantSession(
  db: Database,
  cookies: SessionCookies,
  visit: Visit,
  user: Entrant,
  summary: string,
): Promise<void> {
  const { ip, headers } = visit.request
  await endEarlierSession(db, visit)
  await record(db, { id: user.id, user, ip }, { event: 'session.login', summary })
  const user_agent = headers['user-agent']?.slice(0, 512) ?? null
  const token = await openSession(db, { user_id: user.id, ip, user_agent })
  cookies.signIn(visit.request, visit.reply, token)
}

async function endEarlierSession(db: Database, { actor }: Visit): Promise<void> {
  if (actor) await endSession(db, actor.id, actor.sessionId)
}
