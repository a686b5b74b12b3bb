import {
  confirmTwoFactor,
  disableTwoFactor,
  getTwoFactor,
  renewRecoveryCodes,
  resetUserTwoFactor,
  setUpTwoFactor,
} from '@berth/contracts'
import { invalid } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import type { PasswordCheck } from '../account/current-password.ts'
import { Throttle } from '../sessions/throttle.ts'
import { beginSetup, confirmSetup, renewCodes, resetFor, turnOff, WRONG_CODE } from './rules.ts'
import { twoFactorOf } from './store.ts'

export function twoFactorRoutes(services: Services, requirePassword: PasswordCheck): Route[] {
  const { db } = services
  // Or a borrowed session could guess its way to the recovery codes of a set-up in progress.
  const guesses = new Throttle(db, 'two-factor-setup')
  return [
    route(getTwoFactor, async ({ actor }) => ({ data: await twoFactorOf(db, actor.id) })),

    route(setUpTwoFactor, async ({ actor, body }) => {
      await requirePassword(actor, body.current_password)
      return { data: await beginSetup(services, actor) }
    }),

    route(confirmTwoFactor, async ({ actor, body }) => {
      const codes = await guesses.attempt(String(actor.id), () =>
        confirmSetup(services, actor, body.code),
      )
      if (codes === null) throw invalid('code', WRONG_CODE)
      return { data: { recovery_codes: codes } }
    }),

    route(renewRecoveryCodes, async ({ actor, body }) => {
      await requirePassword(actor, body.current_password)
      return { data: { recovery_codes: await renewCodes(db, actor) } }
    }),

    route(disableTwoFactor, async ({ actor, body }) => {
      await requirePassword(actor, body.current_password)
      await turnOff(db, actor)
    }),

    route(resetUserTwoFactor, ({ actor, params }) => resetFor(db, actor, params.user)),
  ]
}
