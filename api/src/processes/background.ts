import type { Config } from '../config.ts'
import { startBackupChores } from '../features/backups/chores.ts'
import { startCotermChores } from '../features/coterms/chores.ts'
import type { ChangeFeed } from '../features/events/change-feed.ts'
import { startFollowingDownloads } from '../features/isos/follower.ts'
import { startCourier } from '../features/mail/courier.ts'
import { startEvacuating } from '../features/moves/evacuation.ts'
import { onceReleased } from '../features/recovery/once-released.ts'
import { SERVER_JOBS } from '../features/servers/jobs/index.ts'
import { startSyncing } from '../features/servers/sync.ts'
import { startWebhookCourier } from '../features/webhooks/courier.ts'
import { startHousekeeping } from './housekeeping.ts'
import { startWorker } from '../jobs/worker.ts'
import type { OnStop } from './parts.ts'
import type { Stoppable } from '../repeat.ts'
import type { Services } from '../services.ts'
import { startWatcher } from '../watcher/watcher.ts'

/** Starts all the work that no request does. Each loop is safe in any number of processes. */
export async function startBackground(
  services: Services,
  config: Config,
  feed: ChangeFeed,
  onStop: OnStop,
): Promise<void> {
  const courier = startCourier(services, config.mail)
  onStop(() => courier.stop())

  const loops: Stoppable[] = []
  onStop(async () => {
    // Closing the drivers aborts requests to nodes, so that a slow one cannot hold up the exit.
    await Promise.all([...loops.map((loop) => loop.stop()), services.drivers.close()])
  })
  // During the pause after a restore, only what leaves servers and nodes alone runs.
  const acting = await onceReleased(services, async () => [
    await startWorker(services, SERVER_JOBS),
    startSyncing(services),
    startEvacuating(services),
    startBackupChores(services),
    startCotermChores(services),
    startFollowingDownloads(services),
  ])
  loops.push(acting, startHousekeeping(services))
  loops.push(await startWatcher(services))

  const webhookCourier = await startWebhookCourier(services, feed)
  onStop(() => webhookCourier.stop())
}
