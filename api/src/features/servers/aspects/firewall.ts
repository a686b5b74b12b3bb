import type { Database } from '../../../database/database.ts'
import type { PacketFilter } from '../../../drivers/firewall.ts'
import { ownAddressesOf } from '../../ipam/own-addresses.ts'
import { finishRelease } from '../../ipam/release.ts'
import { onceAccepted } from '../../adoption/hold.ts'
import { type ServerRow, serverRow } from '../store.ts'
import type { Aspect } from './aspect.ts'

export const firewallAspect: Aspect = onceAccepted({
  name: 'firewall',
  label: 'Setting the firewall',
  async apply(context, server): Promise<void> {
    const { id } = server
    const { db } = context.services
    const filter = await filterOf(db, server)
    const driver = await context.driver()
    await driver.firewall.apply(context.machine, filter, () => context.keepLease())
    await context.commit(async () => {
      // Addresses that left meanwhile may still be the guest's or, by their MAC, the adapter's.
      const isDueAgain = (await serverRow(db, id)).stale_aspects.includes(firewallAspect.name)
      if (!isDueAgain) await finishRelease(db, id, filter.ownAddresses)
    })
  },
})

/** Comments and disabled rules stay in the database: the node gets only what filters. */
export async function filterOf(db: Database, { id, firewall }: ServerRow): Promise<PacketFilter> {
  return {
    inbound: firewall.inbound_policy,
    outbound: firewall.outbound_policy,
    rules: firewall.rules.filter((rule) => rule.enabled),
    ownAddresses: await ownAddressesOf(db, id),
  }
}
