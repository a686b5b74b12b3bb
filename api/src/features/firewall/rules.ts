import { isDeepStrictEqual } from 'node:util'
import type { Firewall } from '@berth/contracts'
import { conflict, invalid } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { serverFor } from '../servers/access.ts'
import { firewallAspect } from '../servers/aspects/firewall.ts'
import { editServer } from '../servers/edit.ts'
import type { Actor } from '../sessions/actor.ts'

/** `wanted.version` is that of the firewall which the caller started from. */
export async function replaceFirewall(
  services: Services,
  actor: Actor,
  serverId: string,
  wanted: Firewall,
): Promise<void> {
  const { node_id } = await serverFor(services.db, actor, serverId, 'configure')
  const driver = await services.drivers.forNode(node_id)
  const objection = driver.firewall.objectionTo(wanted.rules.filter((rule) => rule.enabled))
  if (objection !== null) throw invalid('rules', objection)

  return editServer(services, actor, serverId, ({ firewall }) => {
    // Whatever its version, so that a request whose reply was lost can be sent again.
    if (isDeepStrictEqual(firewall, { ...wanted, version: firewall.version })) return null
    if (wanted.version !== firewall.version) {
      throw conflict(
        'firewall_changed',
        'The firewall has been changed since you loaded it, so nothing was saved.',
      )
    }
    const { inbound_policy, outbound_policy, rules } = wanted
    const outline = `${counted(rules.length, 'rule')}, inbound ${inbound_policy}, outbound ${outbound_policy}`
    return {
      aspect: firewallAspect,
      changes: { firewall: { ...wanted, version: firewall.version + 1 } },
      event: 'server.firewall',
      summary: `Changed the firewall (${outline}) of the server`,
    }
  })
}
