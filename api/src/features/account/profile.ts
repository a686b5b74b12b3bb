import { confirmEmail, getAccount, mailEmailLink, updateAccount } from '@berth/contracts'
import { conflict, invalid } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { requireMail } from '../password-links/issue.ts'
import { Throttle } from '../sessions/throttle.ts'
import { claimEmail, confirmByLink } from '../users/email-claims.ts'
import { emailKey, presentCurrentUser, saveUser } from '../users/store.ts'
import type { PasswordCheck } from './current-password.ts'
import { holdAccount } from './hold-account.ts'

export function profileRoutes(services: Services, requirePassword: PasswordCheck): Route[] {
  const { db, sendsMail } = services
  // Each goes to an address of the user's choosing.
  const mails = new Throttle(db, 'email-links')

  return [
    route(getAccount, ({ actor }) => Promise.resolve({ data: actor.user })),

    route(updateAccount, async ({ actor, body: { name, email, current_password } }) => {
      const emailChanges = emailKey(email) !== emailKey(actor.user.email)
      const isClaim = emailChanges && !actor.user.root_admin
      if (emailChanges) {
        if (current_password === null) {
          throw invalid('current_password', 'Enter your password to change your e-mail.')
        }
        await requirePassword(actor, current_password)
      }
      if (isClaim && sendsMail) await mails.count(String(actor.id))
      return db.transaction(async () => {
        const before = await holdAccount(db, actor)
        // Without the password, the e-mail must not go back over a change made meanwhile.
        const mayWriteEmail = emailChanges || before.email_key === emailKey(email)
        const saved = await saveUser(db, actor.id, { name, ...(mayWriteEmail && { email }) })
        const user = isClaim ? await claimEmail(services, saved) : saved
        const summary = emailChanges ? `Changed the e-mail to ${email}` : 'Changed the profile'
        await record(db, actor, { event: 'account.update', summary })
        return { data: presentCurrentUser(user) }
      })
    }),

    route(mailEmailLink, async ({ actor }) => {
      requireMail(services)
      await mails.count(String(actor.id))
      await db.transaction(async () => {
        const user = await holdAccount(db, actor)
        if (!user.email_unconfirmed) throw conflict('confirmed', 'Your e-mail needs no confirming.')
        await claimEmail(services, user)
      })
    }),

    route(confirmEmail, ({ actor, body }) => confirmByLink(db, actor, body.token)),
  ]
}
