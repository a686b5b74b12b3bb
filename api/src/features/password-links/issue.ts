import { type PasswordLink, SET_PASSWORD_PAGE } from '@berth/contracts'
import { DAY, HOUR } from '../../durations.ts'
import { conflict } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import type { Letter } from '../mail/letter.ts'
import { queueMail } from '../mail/outbox.ts'
import { readAppearance } from '../settings/appearance.ts'
import { keepTokensOffAdmins } from '../tokens/rules.ts'
import { lockUser, type UserRow } from '../users/store.ts'
import { replaceLink } from './store.ts'

const INVITATION = { name: 'an invitation', lifetimeMs: 7 * DAY }
const RESET = { name: 'a password link', lifetimeMs: HOUR }

/** For an admin to pass on. Its address is relative unless BERTH_URL is set. */
export function makeLink(
  { db, publicUrl }: Services,
  author: Author,
  userId: number,
): Promise<PasswordLink> {
  return db.transaction(async () => {
    const user = await lockUser(db, userId)
    keepTokensOffAdmins(author, user)
    const { name, lifetimeMs } = kindFor(user)
    const { token, expiresAt } = await replaceLink(db, user, { mailed: false, lifetimeMs })
    const summary = `Made ${name} for ${user.email}`
    await record(db, author, { event: 'user.password-link', summary, userId })
    return {
      url: `${publicUrl?.origin ?? ''}${SET_PASSWORD_PAGE}#${token}`,
      expires_at: expiresAt.toISOString(),
    }
  })
}

/**
 * Nobody but the mailbox sees this link, so following it proves the address. A claimed one gets none:
 * its owner would move into the claimant's account, which billing still signs the claimant in to.
 */
export function mailLink(services: Services, author: Author, userId: number): Promise<void> {
  const { db, installation } = services
  requireMail(services)
  return db.transaction(async () => {
    const user = await lockUser(db, userId)
    keepTokensOffAdmins(author, user)
    if (user.email_unconfirmed) {
      throw conflict('email_unconfirmed', `Confirm first that ${user.email} is this user's e-mail.`)
    }
    const { name, lifetimeMs } = kindFor(user)
    const { token, ...link } = await replaceLink(db, user, { mailed: true, lifetimeMs })
    const letter = letterFor(user, (await readAppearance(db)).branding.app_name)
    await queueMail(db, userId, letter, { ...link, sealedToken: installation.vault.seal(token) })
    const summary = `Asked for ${name} to be mailed to ${user.email}`
    await record(db, author, { event: 'user.password-link', summary, userId })
  })
}

/** For a visitor, who must not learn from the reply that an address is claimed. Its mailbox is told. */
export function mailLinkOrReason(
  services: Services,
  visitor: Author,
  userId: number,
): Promise<void> {
  const { db } = services
  return db.transaction(async () => {
    const user = await lockUser(db, userId)
    if (!user.email_unconfirmed) return mailLink(services, visitor, userId)
    await queueMail(db, userId, {
      subject: `Your ${(await readAppearance(db)).branding.app_name} password cannot be reset by mail`,
      paragraphs: [
        `Someone asked for a link to choose a new password for ${user.email}.`,
        'This address was entered for an account, but never confirmed, so it gets no such link. Tell your provider, whether the account is yours or not.',
      ],
    })
    const summary = 'Asked for a password link with an unconfirmed e-mail'
    await record(db, visitor, { event: 'user.password-link', summary, userId, failed: true })
  })
}

export function requireMail({ sendsMail }: Services): void {
  if (!sendsMail) throw conflict('no_mail', 'This panel is not set up to send mail.')
}

function kindFor(user: UserRow): typeof RESET {
  return user.password_hash === null ? INVITATION : RESET
}

function letterFor({ email, password_hash }: UserRow, appName: string): Letter {
  if (password_hash === null) {
    return {
      subject: `Your ${appName} account is ready`,
      paragraphs: [
        `You have an account at ${appName}. Choose a password, then sign in as ${email}.`,
      ],
      action: { label: 'Choose a password', path: SET_PASSWORD_PAGE },
      note: 'The link works once, for 7 days.',
    }
  }
  return {
    subject: `Reset your ${appName} password`,
    paragraphs: [`Someone asked for a link to choose a new password for ${email}.`],
    action: { label: 'Choose a new password', path: SET_PASSWORD_PAGE },
    note: 'The link works once, for an hour. If you did not expect it, ignore this mail: your password stays as it is.',
  }
}
