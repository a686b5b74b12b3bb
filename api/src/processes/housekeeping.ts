import { foldRowCounts } from '../database/row-counts.ts'
import { MINUTE } from '../durations.ts'
import { pruneActivity } from '../features/activity/store.ts'
import { pruneConsoles } from '../features/consoles/store.ts'
import { pruneBackups } from '../features/backups/sweeper.ts'
import { pruneStreams } from '../features/events/places.ts'
import { pruneIdempotencyKeys } from '../features/idempotency/store.ts'
import { prunePreparedKeys } from '../features/nodes/prepared-keys.ts'
import { pruneLoadErrors } from '../features/remotes/load-errors.ts'
import { pruneSessions } from '../features/sessions/store.ts'
import { pruneRateLimits } from '../features/sessions/throttle.ts'
import { pruneSignOnLinks } from '../features/sign-on/store.ts'
import { pruneWebhooks } from '../features/webhooks/outbox.ts'
import { pruneOperations } from '../jobs/operations.ts'
import { repeat, type Stoppable } from '../repeat.ts'
import type { Services } from '../services.ts'

const PAUSE_MS = 10 * MINUTE

/** Drops what has expired. Every chore is safe to run in many processes at once. */
export function startHousekeeping({ db, log }: Services): Stoppable {
  let hasJustStarted = true
  return repeat(log, PAUSE_MS, async () => {
    await pruneActivity(db)
    await pruneConsoles(db)
    await pruneStreams(db)
    await pruneBackups(db)
    await pruneOperations(db)
    await pruneIdempotencyKeys(db)
    await pruneLoadErrors(db)
    await prunePreparedKeys(db)
    await pruneSessions(db)
    await pruneSignOnLinks(db)
    await pruneRateLimits(db)
    await pruneWebhooks(db)
    await foldRowCounts(db)
    // It holds up every query, so the first requests after a start would wait for it.
    if (!hasJustStarted) await db.backend.maintain()
    hasJustStarted = false
  })
}
