import { hide } from '@berth/deploy/secrets'
import * as v from 'valibot'
import { DriverError, type DriverFault } from '../driver.ts'

const LONGEST_QUOTE = 500

/** Also the answer for a container, and for a VM on another node: it never proves `missing`. */
const NOT_ON_NODE = /Configuration file '[^']*' does not exist|unable to find configuration file/i

/** Short fragments, because the wording changes between releases. The first match wins. */
const FAULTS_BY_WORDING: [RegExp, DriverFault][] = [
  [/is locked|can't lock file|cfs-lock|no quorum/i, 'busy'],
  [/checksum mismatch \(file change|detected modified configuration/i, 'busy'],
  // The VM changed between the driver's check and its write. A repeat sees what it has become.
  [NOT_ON_NODE, 'busy'],
  [/VM \d+ already running/i, 'busy'],
  [/(VM|CT) \d+ already exists|config file already exists/i, 'vmid_taken'],
  [/no space left|out of space|(insufficient|not enough) (free )?space/i, 'storage_full'],
  [/quota exceeded|free space in thin pool/i, 'storage_full'],
  [/powerdown failed/i, 'guest_unresponsive'],
  [/snapshot feature is not available/i, 'snapshots_unsupported'],
  [/not most recent snapshot|more recent snapshots exist/i, 'snapshot_not_newest'],
  [/Permission check failed/i, 'denied'],
]

const ErrorBody = v.object({
  message: v.fallback(v.string(), ''),
  errors: v.fallback(v.record(v.string(), v.string()), {}),
})

export interface Reply {
  status: number
  reason: string
  /** Undefined when the body is empty or not JSON. */
  body: unknown
}

/** Proxmox uses the same words whether it refuses at once or fails a task. */
export function faultOf(wording: string): DriverFault {
  return FAULTS_BY_WORDING.find(([pattern]) => pattern.test(wording))?.[1] ?? 'refused'
}

export function saysNotOnNode(error: unknown): boolean {
  return says(error, NOT_ON_NODE)
}

export function says(error: unknown, wording: RegExp): boolean {
  return error instanceof DriverError && wording.test(error.message)
}

export function refusalOf(reply: Reply, isWrite: boolean, secrets: string[]): DriverError {
  const { status } = reply
  if (status === 401) {
    return new DriverError('denied', 'The node refused the API token. Check its id and secret.')
  }
  const wording = wordingOf(reply)
  const message = `The node answered ${status}: ${quote(wording, secrets)}`
  if (status === 403) return new DriverError('denied', message)
  if (status === 595 || status === 503) return new DriverError('unreachable', message)
  // Forwarding broke off midway, between nodes or at a reverse proxy.
  if (status > 595 || status === 502 || status === 504) {
    return new DriverError(isWrite ? 'outcome_unknown' : 'unreachable', message)
  }
  return new DriverError(faultOf(wording), message)
}

/** A node's words on one short line, without the secrets that it may have echoed. */
export function quote(wording: string, secrets: string[]): string {
  return hide(wording, secrets)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, LONGEST_QUOTE)
}

/** Older nodes put the message only in the reason phrase. */
function wordingOf({ reason, body }: Reply): string {
  const parsed = v.safeParse(ErrorBody, body)
  if (!parsed.success) return reason
  const { message, errors } = parsed.output
  const details = Object.entries(errors).map(([field, text]) => `${field}: ${text}`)
  return [message || reason, ...details].join(' ')
}
