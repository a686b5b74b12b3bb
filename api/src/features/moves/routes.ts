import {
  checkMove,
  endMaintenance,
  getMaintenance,
  moveServer,
  retryMaintenance,
  startMaintenance,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { nodeRow } from '../nodes/store.ts'
import { serverFor } from '../servers/access.ts'
import { presentAdminServer } from '../servers/present.ts'
import { checkTargets, presentTarget } from './check.ts'
import { beginMaintenance, finishMaintenance, retryStuckServers } from './maintenance.ts'
import { maintenanceOf } from './maintenance-store.ts'
import { requestMove } from './start.ts'

export function moveRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(checkMove, async ({ actor, params }) => {
      const server = await serverFor(db, actor, params.server, 'view')
      const { refusal, targets } = await checkTargets(services, server)
      return { data: { obstacle: refusal?.message ?? null, targets: targets.map(presentTarget) } }
    }),
    route(moveServer, async ({ actor, params, body }) => {
      const server = await requestMove(services, actor, params.server, body.node_id)
      return { data: await presentAdminServer(db, server, null) }
    }),

    route(getMaintenance, async ({ params }) => {
      await nodeRow(db, params.node)
      return { data: await maintenanceOf(db, params.node) }
    }),
    route(startMaintenance, async ({ actor, params, body }) => ({
      data: await beginMaintenance(db, actor, params.node, body.moves_servers),
    })),
    route(retryMaintenance, ({ actor, params }) => retryStuckServers(db, actor, params.node)),
    route(endMaintenance, ({ actor, params }) => finishMaintenance(db, actor, params.node)),
  ]
}
