import { deleteServer, listNodeAddresses, listUsers, updateServerBuild } from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { addressesPage } from '../ipam/address-store.ts'
import { nodeRow } from '../nodes/store.ts'
import { changeBuild } from '../servers/build.ts'
import { forgetServer } from '../servers/delete.ts'
import { presentAdminServer } from '../servers/present.ts'
import { usersPage } from '../users/store.ts'
import { forApplication, MIRRORED_ENDPOINTS } from './endpoints.ts'
import { terminate } from './terminate.ts'

/** Each mirrored endpoint is answered by its admin route, unless it has one of its own here. */
export function applicationRoutes(services: Services, adminRoutes: readonly Route[]): Route[] {
  const mirrors = adminRoutes.map((admin) => ({
    ...admin,
    endpoint: forApplication(admin.endpoint),
  }))
  const byId = new Map([...mirrors, ...ownRoutes(services)].map((each) => [each.endpoint.id, each]))
  return MIRRORED_ENDPOINTS.flatMap(({ id }) => byId.get(id) ?? [])
}

function ownRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(forApplication(listUsers), ({ query, request }) => {
      // No e-mail has a space, but a plus that a module does not encode arrives as one.
      const email = query['filter[email]'] && query['filter[email]'].replaceAll(' ', '+')
      return usersPage(
        db,
        { request, query: { ...query, 'filter[email]': email } },
        { forBilling: true },
      )
    }),

    route(forApplication(listNodeAddresses), async (call) => {
      await nodeRow(db, call.params.node)
      return addressesPage(db, call, { ...call.params, forOrders: true })
    }),

    route(forApplication(updateServerBuild), async ({ actor, params, body }) => {
      const row = await changeBuild(services, actor, params.server, body, { fromBilling: true })
      return { data: await presentAdminServer(db, row, null) }
    }),

    route(forApplication(deleteServer), ({ actor, params, query, body }) => {
      const remove = query.no_purge || body.no_purge ? forgetServer : terminate
      return remove(services, actor, params.server)
    }),
  ]
}
