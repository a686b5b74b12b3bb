import { login, logout, type ReplyOf } from '@berth/contracts'
import { invalid } from '../../http/refusals.ts'
import { type Call, type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { networkOf } from '../limits/network.ts'
import { challengeRoute } from '../two-factor/challenge-route.ts'
import { emailKey, findUserByEmail } from '../users/store.ts'
import type { SessionCookies } from './cookies.ts'
import { passwordMatches } from './passwords.ts'
import { admit } from './sign-in.ts'
import { endSession } from './store.ts'
import { Throttle } from './throttle.ts'

export function sessionRoutes(services: Services, cookies: SessionCookies): Route[] {
  const { db } = services
  const perAccount = new Throttle(db, 'login')
  // Against one source that tries a password on many accounts.
  const perSource = new Throttle(db, 'login-source')

  /** Null for wrong credentials. */
  async function signIn(call: Call<typeof login>): Promise<ReplyOf<typeof login> | null> {
    const { email, password } = call.body
    const user = await findUserByEmail(db, email)
    const matches = await passwordMatches(user?.password_hash, password)
    return db.transaction(async () => {
      // Held to the end, so that a password change either stops this sign-in or ends its session.
      const current = await findUserByEmail(db, email, { hold: true })
      if (current && matches && current.password_hash === user?.password_hash) {
        return admit(db, cookies, call, current)
      }
      const summary = current ? 'Sign-in with a wrong password' : 'Sign-in with an unknown e-mail'
      const entry = { event: 'session.login', summary, userId: current?.id, failed: true }
      await record(db, { ip: call.request.ip }, entry)
      return null
    })
  }

  return [
    route(login, async (call) => {
      const source = networkOf(call.request.ip)
      const admitted = await perAccount.attempt(`${emailKey(call.body.email)} ${source}`, () =>
        perSource.attempt(source, () => signIn(call)),
      )
      if (admitted === null) throw invalid('email', 'The e-mail or the password is wrong.')
      return admitted
    }),

    challengeRoute(services, cookies),

    route(logout, async ({ actor, request, reply }) => {
      if (actor) {
        await db.transaction(async () => {
          await endSession(db, actor.id, actor.sessionId)
          await record(db, actor, { event: 'session.logout', summary: 'Signed out' })
        })
      }
      cookies.signOut(request, reply)
    }),
  ]
}
