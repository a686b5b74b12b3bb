/**
 * How much a caller may send, ask for and keep. A test holds docs/limits.md to these figures. Those
 * that forms check too are in the contracts.
 */

import { channel } from 'node:diagnostics_channel'
import { maxHeaderSize } from 'node:http'
import { MIB } from '@berth/contracts'

const KIB = 1024
const MINUTE = 60

export const LIMITS = {
  /** Bytes of a request's URL and headers together. Node's own, so that its flag can raise it. */
  head: maxHeaderSize,
  /** Bytes, unless the contract has a `largestBody`. */
  body: MIB,
  nesting: 32,
  /** In one body, counting each list and object too. */
  values: 20_000,
  /** Fields that a 422 names. */
  errors: 100,
  page: 100,
  'address-page': 1000,
  streams: 32,
  /** Bytes that wait for the reader of an event stream. */
  backlog: 256 * KIB,
  consoles: 10,
  sessions: 100,
  'revoked-tokens': 100,
  'idempotency-keys': 10_000,
  'failed-snapshots': 50,
}

/** Requests a minute, unless `BERTH_RATE_LIMITS` says otherwise. */
export const DEFAULT_RATES = {
  visitor: 1200,
  user: 3000,
  token: 3000,
  admin: 30_000,
  action: 300,
  password: 300,
}

export type Rates = typeof DEFAULT_RATES

/** Counted one by one in the database, so they are exact. No setting loosens them. */
export const THROTTLES = {
  login: { allowed: 5, seconds: MINUTE },
  'login-source': { allowed: 100, seconds: MINUTE },
  'current-password': { allowed: 5, seconds: MINUTE },
  'two-factor': { allowed: 5, seconds: 5 * MINUTE },
  'two-factor-setup': { allowed: 10, seconds: MINUTE },
  'wrong-token': { allowed: 20, seconds: MINUTE },
  'sign-on': { allowed: 20, seconds: MINUTE },
  forgot: { allowed: 3, seconds: 15 * MINUTE },
  'forgot-source': { allowed: 20, seconds: 15 * MINUTE },
  'email-links': { allowed: 5, seconds: 15 * MINUTE },
  'console-tickets': { allowed: 60, seconds: MINUTE },
  backups: { allowed: 2, seconds: 10 * MINUTE },
  'webhook-send': { allowed: 60, seconds: MINUTE },
  'load-error': { allowed: 30, seconds: 10 * MINUTE },
}

export type ThrottleName = keyof typeof THROTTLES
export type LimitName = keyof typeof LIMITS | keyof Rates | ThrottleName

/** Carries a `LimitName` each time that one turns something away, for the metrics. */
export const REFUSALS = channel('berth:refusal')

export function noteRefusal(limit: LimitName): void {
  REFUSALS.publish(limit)
}
