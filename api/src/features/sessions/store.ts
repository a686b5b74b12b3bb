import type { CurrentUser } from '@berth/contracts'
import { type Expression, type Selectable, type SqlBool, sql } from 'kysely'
import { type Compiled, compiledOnce } from '../../database/compiled.ts'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { DAY, HOUR, MINUTE } from '../../durations.ts'
import { LIMITS } from '../../limits.ts'
import { announce } from '../events/changes.ts'
import { presentCurrentUser } from '../users/store.ts'
import type { SessionActor } from './actor.ts'
import { closeChallengesOf, pruneChallenges } from './challenges.ts'
import { hashOf, newToken } from './tokens.ts'

const IDLE_LIMIT_MS = 12 * HOUR
export const LIFETIME_MS = 30 * DAY
/** Activity is noted this coarsely, to spare a write on every request. */
const ACTIVITY_GRAIN_MS = MINUTE
const FRESH_SIGN_ON_MS = 15 * MINUTE

/** Asked at each use, so that it holds however the user came to be promoted. */
const isAdminsSignOn = sql<SqlBool>`(
  sessions.signed_on_at is not null and (select root_admin from users where id = sessions.user_id))`

const isLive: Expression<SqlBool> = sql<SqlBool>`(
  sessions.last_active_at > ${fromNow(-IDLE_LIMIT_MS)}
  and sessions.created_at > ${fromNow(-LIFETIME_MS)}
  and not ${isAdminsSignOn})`

type SessionRow = Selectable<Tables['users']> & { session_id: number; last_active_at: Date }

export interface Session {
  id: number
  userId: number
  user: CurrentUser
  lastActiveAt: Date
}

/** Gives the token for the cookie. Only its hash is stored. Call it with the user's row held. */
export async function openSession(
  db: Database,
  session: { user_id: number; ip: string; user_agent: string | null },
  { bySignOn = false } = {},
): Promise<string> {
  await makeRoom(db, session.user_id)
  const token = newToken()
  await db.query
    .insertInto('sessions')
    .values({ ...session, token_hash: hashOf(token), signed_on_at: bySignOn ? NOW : null })
    .execute()
  await announce(db, { resource: 'user', userId: session.user_id })
  return token
}

/** The longest unused give way, since refusing would lock their owner out. */
async function makeRoom(db: Database, userId: number): Promise<void> {
  const surplus = db.query
    .selectFrom('sessions')
    .select('id')
    .where('user_id', '=', userId)
    .where(isLive)
    .orderBy('last_active_at', 'desc')
    .offset(LIMITS.sessions - 1)
  await db.query.deleteFrom('sessions').where('id', 'in', surplus).execute()
}

const liveSessionsBy = (
  column: 'sessions.id' | 'token_hash',
): Compiled<[number | string], SessionRow> =>
  compiledOnce((db, value) =>
    db.query
      .selectFrom('sessions')
      .innerJoin('users', 'users.id', 'sessions.user_id')
      .selectAll('users')
      .select(['sessions.id as session_id', 'sessions.last_active_at'])
      .where(column, '=', value)
      .where(isLive),
  )
const [byId, byHash] = [liveSessionsBy('sessions.id'), liveSessionsBy('token_hash')]

export async function findSession(
  db: Database,
  key: { token: string } | { id: number },
): Promise<Session | null> {
  const [row] = await ('id' in key ? byId(db, key.id) : byHash(db, hashOf(key.token)))
  if (!row) return null
  const user = presentCurrentUser(row)
  return { id: row.session_id, userId: row.id, user, lastActiveAt: row.last_active_at }
}

/** The actor's own session, then the latest used. */
export function sessionsOf(
  db: Database,
  actor: SessionActor,
): Promise<Selectable<Tables['sessions']>[]> {
  return db.query
    .selectFrom('sessions')
    .selectAll()
    .where('user_id', '=', actor.id)
    .where(isLive)
    .orderBy(sql`id = ${actor.sessionId}`, 'desc')
    .orderBy('last_active_at', 'desc')
    .limit(LIMITS.sessions)
    .execute()
}

export async function keepAlive(db: Database, session: Session, ip: string): Promise<void> {
  if (Date.now() - session.lastActiveAt.getTime() < ACTIVITY_GRAIN_MS) return
  await db.query
    .updateTable('sessions')
    .set({ last_active_at: NOW, ip })
    .where('id', '=', session.id)
    .execute()
}

export async function noteSignOn(db: Database, actor: SessionActor): Promise<void> {
  await db.query
    .updateTable('sessions')
    .set({ signed_on_at: NOW })
    .where('id', '=', actor.sessionId)
    .execute()
  await announce(db, { resource: 'user', userId: actor.id })
}

export async function isFreshFromSignOn(db: Database, actor: SessionActor): Promise<boolean> {
  const session = await db.query
    .selectFrom('sessions')
    .select('id')
    .where('id', '=', actor.sessionId)
    .where('signed_on_at', '>', fromNow(-FRESH_SIGN_ON_MS))
    .executeTakeFirst()
  return session !== undefined
}

/** Gives the session, if this user had it. */
export async function endSession(
  db: Database,
  userId: number,
  sessionId: number,
): Promise<{ ip: string } | undefined> {
  const ended = await db.query
    .deleteFrom('sessions')
    .where('id', '=', sessionId)
    .where('user_id', '=', userId)
    .returning('ip')
    .executeTakeFirst()
  await announce(db, { resource: 'user', userId })
  return ended
}

/** Sign-ins that wait for a code end too. With null, no session is kept. Gives how many ended. */
export async function endOtherSessions(
  db: Database,
  userId: number,
  keptSessionId: number | null,
): Promise<number> {
  await closeChallengesOf(db, userId)
  const ended = await db.query
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('id', 'is distinct from', keptSessionId)
    .returning(sql<boolean>`${isLive}`.as('live'))
    .execute()
  await announce(db, { resource: 'user', userId })
  return ended.filter(({ live }) => live).length
}

export async function pruneSessions(db: Database): Promise<void> {
  await db.query
    .deleteFrom('sessions')
    .where(({ not }) => not(isLive))
    .execute()
  await pruneChallenges(db)
}
