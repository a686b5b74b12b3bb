import { DriverError, type DriverFault } from '../drivers/driver.ts'
import { messageOf } from '../errors.ts'
import { NotYet, StepFailure } from './job.ts'

export const NOT_NEWEST_SNAPSHOT =
  "This server's disk can only go back to its newest snapshot, so nothing was changed. Delete the newer snapshots, then roll back again."

/** What a customer is told. A fault without an entry may pass by itself, so the step is tried again. */
const REASONS: Partial<Record<DriverFault, string>> = {
  certificate: "The panel could not verify the server's node. Please contact your provider.",
  denied: "The server's node did not permit this. Please contact your provider.",
  missing: "The server's machine is no longer on its node. Please contact your provider.",
  wrong_machine:
    "The machine on the node could not be confirmed as this server's, so it was left alone. Please contact your provider.",
  not_a_template: 'The template is no longer available. Choose another.',
  storage_full: "The server's node has run out of disk space. Please contact your provider.",
  guest_unresponsive:
    'The operating system did not shut down in time. Use Force stop if it is stuck.',
  snapshots_unsupported:
    "This server's disk cannot have snapshots. Use a backup, or ask your provider for storage that can.",
  snapshot_not_newest: NOT_NEWEST_SNAPSHOT,
  refused: `The server's node could not do this. Try again, and if it fails again, contact your provider.`,
}

/** Waiting is normal and lasts until the deadline; a stall is given up on sooner. */
export type Verdict =
  | { is: 'waiting' | 'stalled'; detail: string | null }
  | { is: 'failed'; reason: string; detail: string | null }

export const TIMED_OUT = `The server's node did not finish in time. Try again, and if it fails again, contact your provider.`
export const CANCELLED = 'An administrator cancelled this.'
export const STALLED = "The server's node could not be reached. Try again later."

/** The ways in which a reason ends by sending its reader to the provider. */
const REFERRAL = /(\. Please|, or|, and if it fails again,) (contact|ask) your provider[^.]*\.$/

/** Reasons are worded, and stored, for customers. An admin is the provider. */
export function reasonFor({ isAdmin }: { isAdmin: boolean }, reason: string | null): string | null {
  return isAdmin && reason !== null ? reason.replace(REFERRAL, '.') : reason
}

export function judge(error: unknown): Verdict {
  if (error instanceof NotYet) return { is: 'waiting', detail: error.message || null }
  if (error instanceof StepFailure)
    return { is: 'failed', reason: error.message, detail: error.detail }
  const detail = messageOf(error)
  // Such as the database restarting, which must not fail an install.
  if (!(error instanceof DriverError)) return { is: 'stalled', detail }

  const reason = REASONS[error.fault]
  if (reason) return { is: 'failed', reason, detail }
  return { is: error.fault === 'busy' ? 'waiting' : 'stalled', detail }
}
