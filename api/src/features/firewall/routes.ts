import { getFirewall, getFirewallEnforcement, type ReplyOf, updateFirewall } from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { ownAddressesOf } from '../ipam/own-addresses.ts'
import { serverFor } from '../servers/access.ts'
import { sharedQuestion } from '../servers/shared-question.ts'
import type { ServerRow } from '../servers/store.ts'
import { replaceFirewall } from './rules.ts'

export function firewallRoutes(services: Services): Route[] {
  const { db, drivers } = services
  const isEnforced = sharedQuestion(services, async ({ node_id }) =>
    (await drivers.forNode(node_id)).firewall.isEnforced(),
  )

  async function present({ id, firewall }: ServerRow): Promise<ReplyOf<typeof getFirewall>> {
    return { data: { ...firewall, own_addresses: await ownAddressesOf(db, id) } }
  }

  return [
    route(getFirewall, async ({ actor, params }) =>
      present(await serverFor(db, actor, params.server, 'operate')),
    ),

    route(updateFirewall, async ({ actor, params, body }) => {
      await replaceFirewall(services, actor, params.server, body)
      return present(await serverFor(db, actor, params.server, 'view'))
    }),

    route(getFirewallEnforcement, async ({ actor, params }) => {
      const server = await serverFor(db, actor, params.server, 'operate')
      return { data: { enforced: await isEnforced(server) } }
    }),
  ]
}
