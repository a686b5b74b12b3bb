import type { ErrorReply, FieldErrors } from '@berth/contracts'
import { LIMITS } from '../limits.ts'
import { counted } from './wording.ts'

/** The name of an unknown field is the caller's own text. */
const LONGEST_FIELD_NAME = 100

/** A request that Berth declines on purpose. Thrown inside a transaction, it rolls that back. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
  readonly status: number
  readonly body: ErrorReply
  readonly headers: Record<string, string>

  constructor(status: number, body: ErrorReply, headers: Record<string, string> = {}) {
    super(body.message)
    this.status = status
    this.body = body
    this.headers = headers
  }
}

export function badRequest(message: string): Refusal {
  return new Refusal(400, { message, code: 'bad_request' })
}

export function signedOut(): Refusal {
  return new Refusal(401, { message: 'Sign in to continue.', code: 'signed_out' })
}

export function adminsOnly(): Refusal {
  return new Refusal(403, { message: 'Only an administrator may do this.', code: 'forbidden' })
}

export function notFound(thing: string): Refusal {
  return new Refusal(404, { message: `There is no such ${thing}.`, code: 'not_found' })
}

export function conflict(code: string, message: string): Refusal {
  return new Refusal(409, { message, code })
}

export function badXsrfToken(): Refusal {
  return new Refusal(419, {
    message: 'The X-XSRF-TOKEN header must repeat the XSRF-TOKEN cookie. Please try again.',
    code: 'xsrf_mismatch',
  })
}

/** `message` names the field too, for callers that show nothing else. */
export function invalidFields(errors: FieldErrors): Refusal {
  const named = Object.entries(errors)
    .slice(0, LIMITS.errors)
    .map(([field, problems]) => [field.slice(0, LONGEST_FIELD_NAME), problems] as const)
  const message = named
    .slice(0, 5)
    .map(([field, [problem]]) => `${field || 'body'}: ${problem}`)
    .join(' ')
  return new Refusal(422, { message, code: 'invalid', errors: Object.fromEntries(named) })
}

export function invalid(field: string, problem: string): Refusal {
  return invalidFields({ [field]: [problem] })
}

export function tooManyAttempts(waitMs: number): Refusal {
  const seconds = secondsIn(waitMs)
  const wait =
    seconds > 90 ? counted(Math.ceil(seconds / 60), 'minute') : counted(seconds, 'second')
  const message = `Too many attempts. Try again in ${wait}.`
  return new Refusal(429, { message, code: 'throttled' }, { 'retry-after': String(seconds) })
}

export function tooManyRequests(waitMs: number): Refusal {
  const seconds = secondsIn(waitMs)
  const message = `Too many requests. Try again in ${counted(seconds, 'second')}.`
  return new Refusal(429, { message, code: 'throttled' }, { 'retry-after': String(seconds) })
}

function secondsIn(waitMs: number): number {
  return Math.max(1, Math.ceil(waitMs / 1000))
}

export function nodeUnavailable(message: string): Refusal {
  return new Refusal(503, { message, code: 'node_unavailable' })
}

export function noWorker(): Refusal {
  const message = 'The panel has no worker running to make this change. Try again later.'
  return new Refusal(503, { message, code: 'no_worker' })
}

/** The connection may have broken just after a commit, so it cannot say that nothing was saved. */
export function databaseUnavailable(): Refusal {
  const message =
    'The panel cannot reach its database. Try again shortly, and check first whether your change was made.'
  return new Refusal(503, { message, code: 'database_unavailable' }, { 'retry-after': '5' })
}

/** Ends a lookup: `found(row, 'node')`. */
export function found<T>(value: T | null | undefined, thing: string): T {
  if (value === null || value === undefined) throw notFound(thing)
  return value
}

/** For a fault of Berth's own. `reference` is what finds it in the log. */
export function internalError(reference: string): ErrorReply {
  return {
    message: `Something went wrong on our side. The log has the details under ${reference}.`,
    code: 'internal',
  }
}
