import type { Route } from '../router.ts'
import type { Workers } from '../task-runner.ts'
import { accessRoutes } from './access.ts'
import { agentRoutes } from './agent.ts'
import { backupRoutes, backupWorker } from './backups.ts'
import { clusterRoutes } from './cluster.ts'
import { configRoutes } from './config.ts'
import { consoleRoutes } from './consoles.ts'
import { contentRoutes, removalWorker } from './content.ts'
import { diskRoutes, resizeWorker } from './disks.ts'
import { downloadRoutes, downloadWorker } from './downloads.ts'
import { firewallRuleRoutes } from './firewall-rules.ts'
import { firewallSetRoutes } from './firewall-sets.ts'
import { highAvailabilityWorkers } from './high-availability.ts'
import { cloneWorker, destroyWorker, lifecycleRoutes } from './lifecycle.ts'
import { membershipRoutes } from './membership.ts'
import { migrationRoutes, migrationWorker } from './migration.ts'
import { networkRoutes } from './network.ts'
import { powerRoutes, powerWorkers } from './power.ts'
import { snapshotRoutes, snapshotWorkers } from './snapshots.ts'
import { restoreRoutes, restoreWorker } from './restores.ts'
import { statisticsRoutes } from './statistics.ts'
import { storageRoutes } from './storage.ts'
import { taskRoutes } from './tasks.ts'
import { userRoutes } from './users.ts'

export const routes: Route[] = [
  ...accessRoutes,
  ...agentRoutes,
  ...backupRoutes,
  ...clusterRoutes,
  ...configRoutes,
  ...consoleRoutes,
  ...contentRoutes,
  ...diskRoutes,
  ...downloadRoutes,
  ...firewallRuleRoutes,
  ...firewallSetRoutes,
  ...lifecycleRoutes,
  ...membershipRoutes,
  ...migrationRoutes,
  ...networkRoutes,
  ...powerRoutes,
  ...snapshotRoutes,
  ...restoreRoutes,
  ...statisticsRoutes,
  ...storageRoutes,
  ...taskRoutes,
  ...userRoutes,
]

export const workers: Workers = {
  qmclone: cloneWorker,
  qmdestroy: destroyWorker,
  resize: resizeWorker,
  vzdump: backupWorker,
  qmrestore: restoreWorker,
  imgdel: removalWorker,
  download: downloadWorker,
  qmigrate: migrationWorker,
  ...highAvailabilityWorkers,
  ...powerWorkers,
  ...snapshotWorkers,
}
