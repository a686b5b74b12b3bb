import {
  checkPasswordLink,
  createPasswordLink,
  getMailStatus,
  mailPasswordLink,
  requestPasswordLink,
  setPassword,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { networkOf } from '../limits/network.ts'
import { Throttle } from '../sessions/throttle.ts'
import { emailKey, findUserByEmail, userRow } from '../users/store.ts'
import { mailLink, mailLinkOrReason, makeLink, requireMail } from './issue.ts'
import { liveLink, setPasswordByLink } from './redeem.ts'

export function passwordLinkRoutes(services: Services): Route[] {
  const { db } = services
  const perAddress = new Throttle(db, 'forgot')
  const perSource = new Throttle(db, 'forgot-source')

  return [
    route(getMailStatus, () => Promise.resolve({ data: { enabled: services.sendsMail } })),

    route(requestPasswordLink, async ({ body, request: { ip } }) => {
      requireMail(services)
      // Counted before the lookup, so that a refusal does not tell which e-mails have accounts.
      await perSource.count(networkOf(ip))
      await perAddress.count(emailKey(body.email))
      const user = await findUserByEmail(db, body.email)
      if (user) return mailLinkOrReason(services, { ip }, user.id)
      const summary = 'Asked for a password link with an unknown e-mail'
      await record(db, { ip }, { event: 'user.password-link', summary, failed: true })
    }),

    route(checkPasswordLink, async ({ body }) => {
      const user = await userRow(db, (await liveLink(db, body.token)).user_id)
      return { data: { email: user.email, has_password: user.password_hash !== null } }
    }),

    route(setPassword, ({ body, actor, request }) =>
      setPasswordByLink(db, body, { actor, ip: request.ip }),
    ),

    route(createPasswordLink, async ({ actor, params }) => ({
      data: await makeLink(services, actor, params.user),
    })),

    route(mailPasswordLink, ({ actor, params }) => mailLink(services, actor, params.user)),
  ]
}
