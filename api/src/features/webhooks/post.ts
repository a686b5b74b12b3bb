import type { LookupAddress } from 'node:dns'
import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import { hide, secretsIn } from '@berth/deploy/secrets'
import { codeOf, messageOf } from '../../errors.ts'
import { VERSION } from '../../version.ts'
import { addressesFor, PrivateAddress, type Reach } from './reach.ts'

const LONGEST_REPLY = 1024

export interface Post {
  url: URL
  headers: Record<string, string>
  body: string
  /** Those that it is signed with. A receiver's error page may repeat them. */
  secrets?: string[]
}

export interface Answer {
  status: number | null
  /** Null if it succeeded. */
  error: string | null
  reply: string | null
  retryAfter?: string
}

/** Makes one attempt, on a connection of its own, and ends with `signal`. It never throws. */
export async function post(reach: Reach, sent: Post, signal: AbortSignal): Promise<Answer> {
  try {
    const addresses = await unlessAborted(addressesFor(reach, sent.url), signal)
    return await exchange(sent, addresses, signal)
  } catch (error) {
    const words = signal.aborted ? 'No reply came in time.' : inPlainWords(error, sent.url)
    return { status: null, error: words, reply: null }
  }
}

/** The system's resolver cannot be interrupted, only left behind. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const aborted = once(signal, 'abort').then(() => Promise.reject(new Error('Aborted')))
  return Promise.race([work, aborted])
}

async function exchange(
  { url, headers, body, secrets = [] }: Post,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<Answer> {
  // It dials what was checked. A second look-up could be given another address.
  const lookup: LookupFunction = (_name, _options, give) => setImmediate(give, null, addresses)
  const dialling = { agent: false, autoSelectFamily: true, lookup }
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    ...dialling,
    method: 'POST',
    headers: { 'content-type': 'application/json', 'user-agent': `Berth/${VERSION}`, ...headers },
    signal,
  })
  // Once the status is in, the connection may break as it likes.
  request.on('error', () => undefined).end(body)
  try {
    const [response] = (await once(request, 'response', { signal })) as [IncomingMessage]
    const { statusCode: status = 0, headers: given } = response
    const reply = await startOf(response, [...secrets, ...secretsIn(url.href)])
    return { status, error: objectionTo(status), reply, retryAfter: given['retry-after'] }
  } finally {
    request.destroy()
  }
}

async function startOf(response: AsyncIterable<Buffer>, secrets: string[]): Promise<string> {
  let bytes = Buffer.alloc(0)
  try {
    for await (const chunk of response) {
      bytes = Buffer.concat([bytes, chunk])
      if (bytes.length >= LONGEST_REPLY) break
    }
  } catch {
    // The status has decided the attempt.
  }
  const safe = Buffer.from(hide(bytes.toString(), secrets))
  // PostgreSQL's text cannot hold a NUL.
  return safe.toString('utf8', 0, LONGEST_REPLY).replaceAll('\0', '\uFFFD')
}

function objectionTo(status: number): string | null {
  if (status >= 200 && status < 300) return null
  return status >= 300 && status < 400
    ? `The receiver redirected with ${status}. Redirects are not followed, so enter the final address.`
    : `The receiver answered ${status}.`
}

function inPlainWords(error: unknown, { host, hostname }: URL): string {
  if (error instanceof PrivateAddress) return error.message
  const code = codeOf(error) || messageOf(error)
  if (/^(ENOTFOUND|EAI_)/.test(code)) return `The name ${hostname} could not be resolved.`
  if (code === 'ECONNREFUSED') return `${host} refused the connection.`
  if (/^(ECONNRESET|EPIPE)/.test(code)) return `${host} closed the connection without a reply.`
  if (/CERT|UNABLE_TO_/.test(code)) return `The certificate of ${host} is not trusted (${code}).`
  if (/EPROTO|SSL|TLS/.test(code)) return `${host} did not answer in HTTPS.`
  if (code.startsWith('HPE_')) return `${host} did not answer in HTTP.`
  return `The receiver at ${host} could not be reached (${code}).`
}
