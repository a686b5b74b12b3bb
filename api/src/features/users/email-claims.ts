/**
 * Billing systems take the user with an order's e-mail for its customer. So an address that a customer
 * has entered is a mere claim, which they do not find, until its mailbox or an admin has confirmed it.
 */

import { CONFIRM_EMAIL_PAGE } from '@berth/contracts'
import { type Database, NOW } from '../../database/database.ts'
import { conflict, invalid, Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { announce } from '../events/changes.ts'
import { queueMail } from '../mail/outbox.ts'
import type { Actor } from '../sessions/actor.ts'
import { hashOf, newToken } from '../sessions/tokens.ts'
import { readAppearance } from '../settings/appearance.ts'
import { keepTokensOffAdmins } from '../tokens/rules.ts'
import { emailKey, findUserByEmail, lockUser, type UserRow } from './store.ts'

/** Marks the user's address as unconfirmed, and mails it a link if it can. Call it with the user held. */
export async function claimEmail(services: Services, user: UserRow): Promise<UserRow> {
  const { db, installation, sendsMail } = services
  const token = newToken()
  const claim = { email_unconfirmed: true, email_token_hash: hashOf(token) }
  await db.query.updateTable('users').set(claim).where('id', '=', user.id).execute()
  if (sendsMail) {
    const appName = (await readAppearance(db)).branding.app_name
    const letter = {
      subject: `Confirm your e-mail at ${appName}`,
      paragraphs: [`Someone has changed the e-mail of their account to ${user.email}.`],
      action: { label: 'Confirm the e-mail', path: CONFIRM_EMAIL_PAGE },
      note: 'The link works only for whoever is signed in to that account. If that is not you, ignore this mail.',
    }
    await queueMail(db, user.id, letter, { sealedToken: installation.vault.seal(token) })
  }
  return { ...user, ...claim }
}

/** The link alone is not enough, or the address's real owner could confirm a stranger's claim by a click. */
export function confirmByLink(db: Database, actor: Actor, token: string): Promise<void> {
  return db.transaction(async () => {
    const user = await lockUser(db, actor.id)
    if (user.email_token_hash !== hashOf(token)) {
      const message = 'This link is for another account or address, or was replaced by a newer one.'
      throw new Refusal(410, { message, code: 'link_void' })
    }
    if (!user.email_unconfirmed) return
    await markVerified(db, user)
    const summary = `Confirmed the e-mail ${user.email}`
    await record(db, actor, { event: 'account.update', summary })
  })
}

/** `email` is the address that the admin has checked, since the user may have entered another since. */
export function vouchFor(db: Database, actor: Actor, userId: number, email: string): Promise<void> {
  return db.transaction(async () => {
    const user = await lockUser(db, userId)
    keepTokensOffAdmins(actor, user)
    if (user.email_key !== emailKey(email)) {
      throw conflict('email_changed', `The e-mail of this user is ${user.email} by now.`)
    }
    if (!user.email_unconfirmed) return
    await settle(db, user, {})
    const summary = `Confirmed the e-mail ${user.email}`
    await record(db, actor, { event: 'user.update', summary, userId })
  })
}

/** For a user who has followed a link that was mailed to their address. */
export function markVerified(db: Database, user: UserRow): Promise<void> {
  return settle(db, user, { email_verified_at: user.email_verified_at ?? NOW })
}

/** Or a billing system would hear that the address is taken, just after finding nobody who has it. */
export async function refuseClaimedEmail(db: Database, email: string): Promise<void> {
  const holder = await findUserByEmail(db, email)
  if (!holder?.email_unconfirmed) return
  throw invalid(
    'email',
    `User ${holder.id} has entered this e-mail, but has not confirmed it. An admin can confirm it, or give them another.`,
  )
}

async function settle(
  db: Database,
  { id }: UserRow,
  changes: { email_verified_at?: Date | typeof NOW },
): Promise<void> {
  const confirmed = db.query.updateTable('users').set({ ...changes, email_unconfirmed: false })
  await confirmed.where('id', '=', id).execute()
  await announce(db, { resource: 'user', userId: id })
}
