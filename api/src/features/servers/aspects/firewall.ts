import { ownAddressesOf } from '../../ipam/own-addresses.ts'
import { finishRelease } from '../../ipam/release.ts'
import { onceAccepted } from '../../adoption/hold.ts'
import { serverRow } from '../store.ts'
import type { Aspect } from './aspect.ts'

/** Comments and disabled rules stay in the database: the node gets only what filters. */
export const firewallAspect: Aspect = onceAccepted({
  name: 'firewall',
  label: 'Setting the firewall',
  async apply(context, { id, firewall }): Promise<void> {
    const { db } = context.services
    const filter = {
      inbound: firewall.inbound_policy,
      outbound: firewall.outbound_policy,
      rules: firewall.rules.filter((rule) => rule.enabled),
      ownAddresses: await ownAddressesOf(db, id),
    }
    const driver = await context.driver()
    await driver.firewall.apply(context.machine, filter, () => context.keepLease())
    await context.commit(async () => {
      // Addresses that left meanwhile may still be the guest's or, by their MAC, the adapter's.
      const isDueAgain = (await serverRow(db, id)).stale_aspects.includes(firewallAspect.name)
      if (!isDueAgain) await finishRelease(db, id, filter.ownAddresses)
    })
  },
})
