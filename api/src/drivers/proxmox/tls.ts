import { once } from 'node:events'
import { isIP } from 'node:net'
import { connect, createSecureContext, type SecureContext, type TLSSocket } from 'node:tls'
import { type Certificate, type Connection, DriverError } from '../driver.ts'

export type Address = Pick<Connection, 'host' | 'port' | 'fingerprint' | 'deadlineMs'>

/** One for all sockets, as making it is a good part of a handshake's work. */
let secureContext: SecureContext | undefined

/** Shakes hands and hangs up, so that an admin can see a certificate before pinning it. */
export async function readCertificate(
  host: string,
  port: number,
  deadlineMs: number,
): Promise<Certificate> {
  const socket = await shakeHands(host, port, deadlineMs)
  const certificate = certificateOf(socket)
  socket.destroy()
  return certificate
}

/** The only source of sockets for requests: none is handed out before its certificate passes. */
export async function openVerifiedSocket(
  { host, port, fingerprint, deadlineMs }: Address,
  closing: AbortSignal,
): Promise<TLSSocket> {
  const socket = await shakeHands(host, port, deadlineMs, closing)
  const shown = certificateOf(socket)
  const isAccepted =
    fingerprint === null ? shown.trusted : hexOf(shown.fingerprint) === hexOf(fingerprint)
  if (isAccepted) return socket

  socket.destroy()
  const problem =
    fingerprint === null
      ? `is not trusted (${String(socket.authorizationError)})`
      : 'is not the pinned one'
  throw new DriverError(
    'certificate',
    `The certificate of ${authorityOf(host, port)} ${problem}. Its fingerprint is ${shown.fingerprint}.`,
  )
}

export function authorityOf(host: string, port: number): string {
  const bare = withoutBrackets(host)
  return isIP(bare) === 6 ? `[${bare}]:${port}` : `${bare}:${port}`
}

export function reasonOf(error: unknown): string {
  // A name with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return reasonOf(error.errors[0])
  return error instanceof Error ? error.message.trim() : String(error)
}

async function shakeHands(
  host: string,
  port: number,
  deadlineMs: number,
  closing?: AbortSignal,
): Promise<TLSSocket> {
  const bare = withoutBrackets(host)
  let socket: TLSSocket | undefined
  const giveUp = (why: string): void => void socket?.destroy(new Error(why))
  const timer = setTimeout(giveUp, deadlineMs, `no answer within ${deadlineMs} ms`)
  const onClosing = (): void => giveUp('the driver was closed')
  closing?.addEventListener('abort', onClosing)
  try {
    // No session is resumed, because a resumed one shows no certificate.
    socket = connect({
      host: bare,
      port,
      servername: isIP(bare) ? undefined : bare,
      rejectUnauthorized: false,
      secureContext: (secureContext ??= createSecureContext()),
    })
    await once(socket, 'secureConnect')
    return socket.setNoDelay()
  } catch (error) {
    throw new DriverError(
      'unreachable',
      `Cannot connect to ${authorityOf(host, port)}: ${reasonOf(error)}.`,
      { cause: error },
    )
  } finally {
    clearTimeout(timer)
    closing?.removeEventListener('abort', onClosing)
  }
}

function certificateOf(socket: TLSSocket): Certificate {
  const certificate = socket.getPeerX509Certificate()
  return {
    fingerprint: certificate?.fingerprint256 ?? 'unknown',
    subject: certificate?.subject?.replaceAll('\n', ', ') ?? '',
    issuer: certificate?.issuer?.replaceAll('\n', ', ') ?? '',
    expiresAt: certificate ? new Date(certificate.validTo) : null,
    trusted: socket.authorized,
  }
}

function hexOf(fingerprint: string): string {
  return fingerprint.replace(/[\s:]/g, '').toUpperCase()
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1')
}
