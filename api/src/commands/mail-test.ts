import { randomUUID } from 'node:crypto'
import { DEFAULT_APP_NAME, email } from '@berth/contracts'
import * as v from 'valibot'
import { readConfig } from '../config.ts'
import { messageOf } from '../errors.ts'
import { sendMail } from '../features/mail/smtp.ts'
import { StartupError } from '../startup-error.ts'
import { DEFAULT_TIMING } from '../timing.ts'
import type { Surroundings } from './surroundings.ts'

const LETTER = {
  subject: 'Mail from your panel works',
  paragraphs: ['This is a test of the mail settings. Check that the button leads to your panel.'],
  action: { label: 'Open the panel', path: '/' },
}

/** `berth mail test`: past the outbox and the database, so it works while the panel runs. */
export async function testMail({ env, stdout }: Surroundings, recipient: string): Promise<void> {
  const { mail } = readConfig(env)
  if (!mail) {
    throw new StartupError('Mail is not set up. Set BERTH_SMTP_URL, BERTH_MAIL_FROM and BERTH_URL.')
  }
  const address = v.safeParse(email(), recipient)
  if (!address.success) throw new StartupError(`"${recipient}" is not an e-mail address.`)

  const server = `${mail.server.host}, port ${mail.server.port}`
  const to = { name: '', address: address.output }
  const answer = await sendMail(
    mail,
    { uuid: randomUUID(), to, appName: mail.from.name || DEFAULT_APP_NAME, letter: LETTER },
    AbortSignal.timeout(DEFAULT_TIMING.smtp),
  ).catch((error: unknown) => {
    throw new StartupError(`Could not send through ${server}: ${messageOf(error)}`)
  })
  stdout.write(`Sent to ${to.address} through ${server}, which answered: ${answer}\n`)
}
