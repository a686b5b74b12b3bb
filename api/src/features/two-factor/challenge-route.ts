import { passChallenge } from '@berth/contracts'
import { conflict, invalid, type Refusal } from '../../http/refusals.ts'
import { type Call, type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { closeChallenge, findChallenge } from '../sessions/challenges.ts'
import type { SessionCookies } from '../sessions/cookies.ts'
import { grantSession } from '../sessions/sign-in.ts'
import { Throttle } from '../sessions/throttle.ts'
import { lockUser } from '../users/store.ts'
import { WRONG_CODE } from './rules.ts'
import { findAuthenticator, spendRecoveryCode, spendStep } from './store.ts'
import { isAuthenticatorCode, stepOf } from './totp.ts'

/** The second step of signing in, whatever the first was. */
export function challengeRoute({ db, installation }: Services, cookies: SessionCookies): Route {
  // By account alone: whoever gets here has the password, and may have many addresses.
  const guesses = new Throttle(db, 'two-factor')

  /** Uses the code up, or says what is wrong with it. */
  async function spend(userId: number, code: string): Promise<string | null> {
    if (!isAuthenticatorCode(code)) {
      const spent = await spendRecoveryCode(db, userId, code)
      return spent ? null : 'This is neither a 6-digit code nor an unused recovery code.'
    }
    const authenticator = await findAuthenticator(db, userId)
    if (!authenticator) throw expired()
    const step = stepOf(installation.vault.open(authenticator.sealed_secret), code)
    if (step === null) return WRONG_CODE
    const spent = await spendStep(db, userId, step)
    return spent ? null : 'This code has been used. Wait for the next one.'
  }

  async function answer(
    call: Call<typeof passChallenge>,
    userId: number,
    token: string,
  ): Promise<string | null> {
    const user = await lockUser(db, userId)
    // Again under the lock, since a new password withdraws the challenge.
    const challenge = await findChallenge(db, token)
    if (!challenge) throw expired()
    const { code } = call.body
    const problem = await spend(userId, code)
    if (problem) {
      const summary = 'Sign-in with a wrong two-factor code'
      const entry = { event: 'session.login', summary, userId, failed: true }
      await record(db, { ip: call.request.ip }, entry)
      return problem
    }
    await closeChallenge(db, token)
    const proof = { bySignOn: challenge.bySignOn, byRecoveryCode: !isAuthenticatorCode(code) }
    await grantSession(db, cookies, call, user, proof)
    return null
  }

  return route(passChallenge, async (call) => {
    const token = cookies.challengeToken(call.request) ?? ''
    const userId = (await findChallenge(db, token))?.userId
    if (userId === undefined) throw expired()
    let problem: string | null = null
    await guesses.attempt(String(userId), async () => {
      problem = await db.transaction(() => answer(call, userId, token))
      return problem === null || null
    })
    if (problem !== null) throw invalid('code', problem)
  })
}

function expired(): Refusal {
  return conflict('challenge_expired', 'This sign-in has expired. Start again.')
}
