import { listSessions, revokeOtherSessions, revokeSession } from '@berth/contracts'
import { found } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import { counted } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { endOtherSessions, endSession, sessionsOf } from '../sessions/store.ts'
import { describeClient } from './user-agent.ts'

export function accountSessionRoutes({ db }: Services): Route[] {
  return [
    route(listSessions, async ({ actor }) => ({
      data: (await sessionsOf(db, actor)).map((session) => ({
        ...describeClient(session.user_agent),
        id: session.id,
        current: session.id === actor.sessionId,
        ip: session.ip,
        created_at: session.created_at.toISOString(),
        last_active_at: session.last_active_at.toISOString(),
      })),
    })),

    route(revokeSession, ({ actor, params }) =>
      db.transaction(async () => {
        const { ip } = found(await endSession(db, actor.id, params.session), 'session')
        await record(db, actor, {
          event: 'session.revoke',
          summary: `Ended the session from ${ip}`,
        })
      }),
    ),

    route(revokeOtherSessions, ({ actor }) =>
      db.transaction(async () => {
        const revoked = await endOtherSessions(db, actor.id, actor.sessionId)
        const summary = `Ended ${counted(revoked, 'other session')}`
        if (revoked > 0) await record(db, actor, { event: 'session.revoke', summary })
        return { data: { revoked } }
      }),
    ),
  ]
}
