import { hide } from '@berth/deploy/secrets'
import { createTransport, type Transporter } from 'nodemailer'
import { messageOf } from '../../errors.ts'
import { translationInto } from '../../translations.ts'
import { asHtml, asText } from './layout.ts'
import { type Letter, translateLetter } from './letter.ts'
import type { MailSettings, SmtpServer } from './settings.ts'

export interface Mail {
  /** The same for each attempt at one mail. */
  uuid: string
  to: { name: string; address: string }
  appName: string
  letter: Letter
  /** The language that the recipient has chosen. */
  locale?: string | null
  /** The one in its link, which a spam filter may quote. */
  token?: string | null
}

/** Its message is fit for the log: it has no credentials. */
export class MailFailure extends Error {
  override readonly name = 'MailFailure'
  /** The server refused this recipient or this mail for good, so another attempt is of no use. */
  readonly isFinal: boolean

  constructor(message: string, isFinal: boolean) {
    super(message)
    this.isFinal = isFinal
  }
}

/** Hands one mail to the SMTP server, and gives its answer. Throws `MailFailure`. */
export async function sendMail(
  { server, from, publicUrl }: MailSettings,
  { uuid, to, appName, letter: english, locale = null, token }: Mail,
  signal: AbortSignal,
): Promise<string> {
  const translation = translationInto(locale)
  const letter = translation ? translateLetter(english, translation.translate) : english
  const transport = transportTo(server)
  try {
    const { response } = await transport.sendMail({
      from: { name: from.name || appName, address: from.address },
      to,
      subject: letter.subject,
      text: asText(letter, { appName, publicUrl }),
      html: asHtml(letter, { appName, publicUrl, translation }),
      messageId: `<${uuid}@${publicUrl.hostname}>`,
      // Keeps out-of-office replies away (RFC 3834).
      headers: { 'Auto-Submitted': 'auto-generated' },
      signal,
    })
    return response
  } catch (error) {
    const problem = signal.aborted ? 'The server did not answer in time' : messageOf(error)
    throw new MailFailure(fitForLog(hide(problem, [token ?? '']), server), refusesThisMail(error))
  }
}

/** Connects and signs in, and sends nothing. Gives why that failed, or null. */
export function tryMailServer(server: SmtpServer): Promise<string | null> {
  return transportTo(server)
    .verify()
    .then(
      () => null,
      (error: unknown) => fitForLog(messageOf(error), server),
    )
}

function transportTo(server: SmtpServer): Transporter<{ response: string }> {
  return createTransport({
    host: server.host,
    port: server.port,
    secure: server.tls === 'implicit',
    requireTLS: server.tls === 'required',
    ignoreTLS: server.tls === 'none',
    auth: server.login ?? undefined,
  })
}

function fitForLog(problem: string, { login }: SmtpServer): string {
  const safe = hide(problem, [login?.pass ?? ''])
  return safe.replace(/\s+/g, ' ').slice(0, 300)
}

/** A refused login or sender is not final: the operator can mend that, and the mail should wait. */
function refusesThisMail(error: unknown): boolean {
  if (!(error instanceof Error && 'command' in error && 'responseCode' in error)) return false
  const isAboutMail = error.command === 'RCPT TO' || error.command === 'DATA'
  return isAboutMail && Number(error.responseCode) >= 500 && error.responseCode !== 530
}
