import type { Route } from '../http/route.ts'
import type { Services } from '../services.ts'
import type { FrontEnd } from '../web/front-end.ts'
import { accountRoutes } from './account/routes.ts'
import { activityRoutes } from './activity/routes.ts'
import { adoptionRoutes } from './adoption/routes.ts'
import { applicationRoutes } from './application/routes.ts'
import { consoleRoutes } from './consoles/routes.ts'
import { cotermAdminRoutes } from './coterms/admin-routes.ts'
import { cotermCallbackRoutes } from './coterms/callback-routes.ts'
import { backupRoutes } from './backups/routes.ts'
import { driftRoutes } from './drift/routes.ts'
import type { ChangeFeed } from './events/change-feed.ts'
import { eventRoutes } from './events/routes.ts'
import { firewallRoutes } from './firewall/routes.ts'
import { historyRoutes } from './history/routes.ts'
import { ipamRoutes } from './ipam/routes.ts'
import { isoRoutes } from './isos/routes.ts'
import { locationRoutes } from './locations/routes.ts'
import { moveRoutes } from './moves/routes.ts'
import { nodeSetupRoutes } from './node-setup/routes.ts'
import { nodeRoutes } from './nodes/routes.ts'
import { operationRoutes } from './operations/routes.ts'
import { overviewRoutes } from './overview/routes.ts'
import { passwordLinkRoutes } from './password-links/routes.ts'
import { placementRoutes } from './placement/routes.ts'
import { planRoutes } from './plans/routes.ts'
import { recoveryRoutes } from './recovery/routes.ts'
import { remoteRoutes } from './remotes/routes.ts'
import { serverSettingsRoutes } from './server-settings/routes.ts'
import { adminServerRoutes } from './servers/admin-routes.ts'
import { clientServerRoutes } from './servers/client-routes.ts'
import type { SessionCookies } from './sessions/cookies.ts'
import { sessionRoutes } from './sessions/routes.ts'
import { settingsRoutes } from './settings/routes.ts'
import { signOnRoutes } from './sign-on/routes.ts'
import { snapshotRoutes } from './snapshots/routes.ts'
import { templateRoutes } from './templates/routes.ts'
import { tokenRoutes } from './tokens/routes.ts'
import { userRoutes } from './users/routes.ts'
import { webhookRoutes } from './webhooks/routes.ts'

export function allRoutes(
  services: Services,
  cookies: SessionCookies,
  feed: ChangeFeed,
  frontEnd: FrontEnd,
): Route[] {
  const routes = [
    ...sessionRoutes(services, cookies),
    ...signOnRoutes(services, cookies),
    ...settingsRoutes(services),
    ...eventRoutes(services, feed),
    ...accountRoutes(services),
    ...activityRoutes(services),
    ...clientServerRoutes(services),
    ...serverSettingsRoutes(services),
    ...firewallRoutes(services),
    ...snapshotRoutes(services),
    ...historyRoutes(services),
    ...consoleRoutes(services),
    ...cotermAdminRoutes(services),
    ...cotermCallbackRoutes(services, feed),
    ...backupRoutes(services),
    ...overviewRoutes(services),
    ...operationRoutes(services),
    ...recoveryRoutes(services),
    ...userRoutes(services),
    ...tokenRoutes(services),
    ...webhookRoutes(services),
    ...remoteRoutes(services, frontEnd),
    ...passwordLinkRoutes(services),
    ...locationRoutes(services),
    ...placementRoutes(services),
    ...planRoutes(services),
    ...nodeRoutes(services),
    ...nodeSetupRoutes(services),
    ...templateRoutes(services),
    ...isoRoutes(services),
    ...adoptionRoutes(services),
    ...driftRoutes(services),
    ...ipamRoutes(services),
    ...adminServerRoutes(services),
    ...moveRoutes(services),
  ]
  return [...routes, ...applicationRoutes(services, routes)]
}
