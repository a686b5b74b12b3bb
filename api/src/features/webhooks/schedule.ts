/** When to try again. No clock or database is in here. */

import { DAY, HOUR, MINUTE } from '../../durations.ts'
import type { Answer } from './post.ts'

/** After the first, which is `timing.webhookRetry`. Together they are a little over three days. */
const LATER_PAUSES = [
  ...[0.5, 2, 10, 30].map((minutes) => minutes * MINUTE),
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR),
]
const JITTER = 0.1
/** No delivery's own attempts take longer. */
export const WHOLE_SCHEDULE_MS = LATER_PAUSES.reduce((sum, pause) => sum + pause) * (1 + JITTER)
const LONGEST_QUIET_MS = DAY

/** The receiver, or a proxy before it, has too much to do. */
const OVERLOADED = [429, 502, 503, 504]

/** Null once the attempts are used up. `chance` is from 0 to 1. */
export function pauseAfter(failures: number, firstPauseMs: number, chance: number): number | null {
  const pause = [firstPauseMs, ...LATER_PAUSES][failures - 1]
  return pause === undefined ? null : pause * (1 + JITTER * (2 * chance - 1))
}

/** How long a failed attempt's receiver wants no event at all. */
export function quietAfter(
  { status, retryAfter = '' }: Pick<Answer, 'status' | 'retryAfter'>,
  firstPauseMs: number,
  now: number,
): number {
  const asked = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now
  if (asked > 0) return Math.min(asked, LONGEST_QUIET_MS)
  return status !== null && OVERLOADED.includes(status) ? firstPauseMs : 0
}
