/** How long an operation that has to wait goes without a turn. */

import type { Timing } from '../timing.ts'
import type { OperationRow } from './operations.ts'
import { LONG_WAIT_MS } from './turn-queue.ts'

const SHORTEST_WAIT_MS = 100
const LONGEST_WAIT_MS = 5000

/** The longer a wait has lasted, the less a moment more matters. */
export function pauseAfter(waitedMs: number, shortest = SHORTEST_WAIT_MS): number {
  return Math.min(Math.max(waitedMs / 10, shortest), LONGEST_WAIT_MS)
}

export function backOff({ waiting_since, stalled_since }: OperationRow): number {
  const shortest = stalled_since === null ? SHORTEST_WAIT_MS : LONG_WAIT_MS
  return pauseAfter(millisecondsSince(waiting_since), shortest)
}

/** The task's end brings the turn forward, so this is for a deadline, or a follower that has died. */
export function pauseWhileFollowed(operation: OperationRow, { recheck }: Timing): number {
  // A cancellation that came during this turn could not bring the next one forward.
  if (operation.cancelled_by !== null) return backOff(operation)
  const untilDeadline = -millisecondsSince(operation.deadline_at)
  return untilDeadline > 0 ? Math.min(recheck, untilDeadline) : backOff(operation)
}

export function millisecondsSince(moment: Date | null): number {
  return moment === null ? 0 : Date.now() - moment.getTime()
}
