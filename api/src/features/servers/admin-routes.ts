import {
  actOnServers,
  createServer,
  deleteServer,
  getAdminServer,
  listAdminServers,
  suspendServer,
  unsuspendServer,
  updateServer,
  updateServerBuild,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { adoptAgain, orderAdoption } from '../adoption/adopt.ts'
import { requireFeature } from '../nodes/limitations.ts'
import { serverFor } from './access.ts'
import { changeBuild } from './build.ts'
import { actOnEach } from './bulk.ts'
import { orderServer } from './create.ts'
import { destroyServer, forgetServer } from './delete.ts'
import { adminServersPage } from './lists.ts'
import { presentAdminServer } from './present.ts'
import type { ServerRow } from './store.ts'
import { suspend, unsuspend } from './suspension.ts'
import { changeServer } from './update.ts'

export function adminServerRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listAdminServers, (call) => adminServersPage(db, call)),

    route(getAdminServer, async ({ actor, params, query }) => {
      const row = await serverFor(db, actor, params.server, 'view')
      return { data: await presentAdminServer(db, row, query.include) }
    }),

    route(createServer, async ({ actor, body, request }) => {
      // A billing system's or a plan's speed is kept, for a node that can apply it.
      const isByHand = request.routeOptions.url === createServer.path && !('plan_id' in body)
      if (isByHand && 'node_id' in body && body.limits.port_speed) {
        await requireFeature(db, body.node_id, 'speed_limit', 'limits.port_speed')
      }
      const row =
        'template_uuid' in body
          ? await orderServer(services, actor, body)
          : (await orderAdoption(services, actor, body)).server
      return { data: await presentAdminServer(db, row, ['user', 'node']) }
    }),

    route(updateServer, async ({ actor, params, body }) => {
      const { vmid, takeover = false, hostname } = body
      const change = (): Promise<ServerRow> => changeServer(db, actor, params.server, body)
      const seen = await serverFor(db, actor, params.server, 'view')
      const keepsHostname = hostname !== undefined
      const row =
        vmid === undefined || vmid === seen.vmid
          ? await change()
          : await adoptAgain(
              services,
              actor,
              params.server,
              { vmid, takeover, keepsHostname },
              change,
            )
      return { data: await presentAdminServer(db, row, ['user', 'node']) }
    }),
    route(suspendServer, ({ actor, params }) => suspend(db, actor, params.server)),
    route(unsuspendServer, ({ actor, params }) => unsuspend(db, actor, params.server)),
    route(actOnServers, async ({ actor, body }) => ({
      data: await actOnEach(services, actor, body.action, body.servers),
    })),

    route(updateServerBuild, async ({ actor, params, body }) => {
      const row = await changeBuild(services, actor, params.server, body)
      return { data: await presentAdminServer(db, row, null) }
    }),

    route(deleteServer, ({ actor, params, query, body }) => {
      const remove = query.no_purge || body.no_purge ? forgetServer : destroyServer
      return remove(services, actor, params.server)
    }),
  ]
}
