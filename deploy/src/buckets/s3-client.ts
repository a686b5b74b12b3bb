import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { AwsV4Signer } from 'aws4fetch'
import { Agent, errors, request } from 'undici'
import { Refusal } from '../refusal.ts'
import type { S3Settings } from './s3-settings.ts'
import { parseXml, textOf, type XmlElement } from './s3-xml.ts'

const MIB = 1024 * 1024
const ATTEMPTS = 3
/** Besides 5xx: the server gave up on the request, met another write, or asks for less haste. */
const PASSING_STATUSES = [408, 409, 429]

export const LIMITS = { attemptMs: 30_000, pauseMs: 100, replyMib: 64 }

export interface S3Request {
  method: 'GET' | 'PUT' | 'DELETE'
  /** With the store's prefix. Empty for the bucket itself. */
  key: string
  query?: Record<string, string>
  headers?: Record<string, string>
  body?: Buffer
}

export interface S3Reply {
  status: number
  body: Buffer
  header(name: string): string | undefined
  /** S3's `<Error>`, if the reply is one. */
  error: XmlElement | null
  /** An earlier attempt ended in a way that does not tell whether it took effect. */
  followsDoubt: boolean
}

/** Signs, sends and repeats requests. It follows no redirect, which would take the token elsewhere. */
export class S3Client {
  readonly #settings: S3Settings
  readonly #limits: typeof LIMITS
  readonly #agent: Agent
  readonly #signingKeys = new Map<string, ArrayBuffer>()

  constructor(settings: S3Settings, limits: typeof LIMITS) {
    this.#settings = settings
    this.#limits = limits
    this.#agent = new Agent({ maxResponseSize: limits.replyMib * MIB })
  }

  /** Gives the last reply, whatever its status. Refuses if there was none. */
  async send(asked: S3Request): Promise<S3Reply> {
    const url = this.#settings.url + pathOf(asked)
    let followsDoubt = false
    for (let attempt = 1; ; attempt++) {
      const isLast = attempt === ATTEMPTS
      try {
        const reply = await this.#attempt(url, asked)
        if (isLast || !mayPass(reply)) return { ...reply, followsDoubt }
        followsDoubt ||= reply.status >= 500
      } catch (error) {
        if (isLast || error instanceof errors.ResponseExceededMaxSizeError) {
          throw new Refusal(this.#whyNoReply(error))
        }
        followsDoubt = true
      }
      await sleep(this.#limits.pauseMs * 2 ** attempt * Math.random())
    }
  }

  async #attempt(url: string, asked: S3Request): Promise<Omit<S3Reply, 'followsDoubt'>> {
    const { region, keys } = this.#settings
    const { method, body } = asked
    const signed = await new AwsV4Signer({
      ...keys,
      service: 's3',
      region,
      cache: this.#signingKeys,
      method,
      url,
      headers: { ...asked.headers, ...digestsOf(body) },
    }).sign()
    const reply = await request(signed.url, {
      method,
      headers: Object.fromEntries(signed.headers),
      body,
      dispatcher: this.#agent,
      signal: AbortSignal.timeout(this.#limits.attemptMs),
    })
    const bytes = Buffer.from(await reply.body.arrayBuffer())
    return {
      status: reply.statusCode,
      body: bytes,
      header: (name) => reply.headers[name]?.toString(),
      error: reply.statusCode >= 300 ? parseXml(bytes, 'Error') : null,
    }
  }

  #whyNoReply(error: unknown): string {
    const { origin } = new URL(this.#settings.url)
    if (error instanceof errors.ResponseExceededMaxSizeError) {
      return `A reply from ${origin} is larger than ${this.#limits.replyMib} MiB.`
    }
    if (error instanceof Error && error.name === 'TimeoutError') {
      return `No answer from ${origin} within ${this.#limits.attemptMs / 1000} s.`
    }
    const reason = error instanceof Error && 'code' in error ? error.code : error
    return `Cannot reach ${origin} (${String(reason)}). Check BERTH_S3_ENDPOINT and the network.`
  }
}

function mayPass({ status, error }: Pick<S3Reply, 'status' | 'error'>): boolean {
  if (PASSING_STATUSES.includes(status) || textOf(error, 'Code') === 'RequestTimeout') return true
  return status >= 500 && status !== 501
}

function pathOf({ key, query = {} }: S3Request): string {
  const parts = key.split('/')
  // A URL would resolve these, and leave the store's prefix.
  if (parts.includes('..') || parts.includes('.')) throw new Error(`${key} is not a key.`)
  const pairs = Object.entries(query).map(([name, value]) => `${name}=${encode(value)}`)
  return (
    (key && `/${parts.map(encode).join('/')}`) + (pairs.length > 0 ? `?${pairs.join('&')}` : '')
  )
}

/** As the signature encodes it, for servers that check the path as it was sent. */
function encode(text: string): string {
  const escape = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase()
  return encodeURIComponent(text).replace(/[!'()*]/g, (character) => `%${escape(character)}`)
}

/** With these a server refuses bytes that changed on the way. SeaweedFS checks only the MD5. */
function digestsOf(body: Buffer | undefined): Record<string, string> {
  const sha256 = createHash('sha256').update(body ?? '')
  return {
    'x-amz-content-sha256': sha256.digest('hex'),
    ...(body && { 'content-md5': createHash('md5').update(body).digest('base64') }),
  }
}
