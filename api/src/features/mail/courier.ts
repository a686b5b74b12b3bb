import { MINUTE } from '../../durations.ts'
import { finishSending, repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { readAppearance } from '../settings/appearance.ts'
import type { Letter } from './letter.ts'
import { type ClaimedMail, claimMail, dropUnsentMail, postponeMail, removeMail } from './outbox.ts'
import type { MailSettings } from './settings.ts'
import { MailFailure, sendMail } from './smtp.ts'

const DROP_PAUSE_MS = 10 * MINUTE
/** The pause between attempts doubles this many times. */
const DOUBLINGS = 6

/** Empties the outbox: into the SMTP server or, without one, into nothing. */
export function startCourier(services: Services, settings: MailSettings | null): Stoppable {
  const { db, log, timing } = services
  if (!settings) return repeat(log, DROP_PAUSE_MS, () => dropUnsentMail(db))

  let isStopping = false
  let attempt = new AbortController()
  const rounds = repeat(log, timing.outbox, async () => {
    while (!isStopping && (await deliverNext(settings))) continue
  })

  async function deliverNext(through: MailSettings): Promise<boolean> {
    attempt = new AbortController()
    // Set before the claim, so that a process that froze with it does not send when it thaws.
    const deadline = setTimeout(() => attempt.abort(), timing.smtp)
    try {
      const mail = await claimMail(db, 2 * timing.smtp)
      if (mail) await deliver(services, through, mail, attempt.signal)
      return mail !== undefined
    } finally {
      clearTimeout(deadline)
    }
  }

  return {
    async stop(): Promise<void> {
      isStopping = true
      await finishSending(rounds.stop(), () => attempt.abort())
    },
  }
}

async function deliver(
  services: Services,
  settings: MailSettings,
  mail: ClaimedMail,
  signal: AbortSignal,
): Promise<void> {
  const { db, log, timing, installation } = services
  if (mail.is_expired) return giveUp(services, mail, mail.problem ?? 'It waited too long')

  const token = mail.sealed_token && installation.vault.open(mail.sealed_token)
  const appName = (await readAppearance(db)).branding.app_name
  const to = { name: mail.name, address: mail.email }
  const letter = token ? withToken(mail.letter, token) : mail.letter
  try {
    await sendMail(
      settings,
      { uuid: mail.uuid, to, appName, letter, locale: mail.locale, token },
      signal,
    )
  } catch (error) {
    if (!(error instanceof MailFailure)) throw error
    const problem = error.message
    if (error.isFinal) return giveUp(services, mail, problem)
    log.warn({ mail: mail.uuid, attempt: mail.attempts, problem }, 'could not send a mail yet')
    const pauseMs = timing.mailRetry * 2 ** Math.min(mail.attempts - 1, DOUBLINGS)
    return postponeMail(db, mail, pauseMs, problem)
  }
  await removeMail(db, mail.id)
  log.info({ mail: mail.uuid, userId: mail.user_id }, 'sent a mail')
}

/** In the fragment, which a browser sends to no server and puts in no Referer. */
function withToken({ action, ...letter }: Letter, token: string): Letter {
  return { ...letter, action: action && { ...action, path: `${action.path}#${token}` } }
}

async function giveUp({ db, log }: Services, mail: ClaimedMail, problem: string): Promise<void> {
  log.error({ mail: mail.uuid, userId: mail.user_id, problem }, 'gave up on a mail')
  await db.transaction(async () => {
    await removeMail(db, mail.id)
    // It names no user, so only admins see it.
    const summary = `Could not mail "${mail.letter.subject}" to ${mail.email}: ${problem}`
    await record(db, null, { event: 'mail.send', summary, failed: true })
  })
}
