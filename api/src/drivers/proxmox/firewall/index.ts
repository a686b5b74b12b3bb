import { hasFault, type MachineRef } from '../../driver.ts'
import { type FirewallDriver, needsNoWrite, type PacketFilter } from '../../firewall.ts'
import type { Client } from '../client.ts'
import { adapterSlotOf, slotsOf } from '../devices.ts'
import { writableConfig } from '../lookup.ts'
import { formatProperties, parseProperties } from '../property-string.ts'
import { editConfig } from '../provisioning.ts'
import { Config } from '../replies.ts'
import { fillSet, removeOtherSetsAndAliases } from './address-sets.ts'
import { FirewallFile } from './file.ts'
import { nodeRulesOf } from './node-rules.ts'
import { addMissingRules, removeSurplusRules } from './rule-list.ts'

export const SWITCHES = {
  enable: '1',
  macfilter: '1',
  // Also binds the adapters that have no set of their own, which can then send from no address.
  ipfilter: '1',
  // Proxmox lets DHCP requests out before it looks at their source.
  dhcp: '0',
  radv: '0',
  // IPv6 cannot find its gateway without neighbour discovery, whatever the policies.
  ndp: '1',
}

export function firewallOf(client: Client): FirewallDriver {
  return {
    apply: (machine, filter, beforeWrite) => apply(client, machine, filter, beforeWrite),
    matches: (machine, filter) => needsNoWrite((stop) => apply(client, machine, filter, stop)),
    isEnforced: () => isEnforced(client),
    objectionTo: () => null,
  }
}

/** The cluster's switch also filters the hosts and can lock their operators out, so it is only read. */
export async function isEnforced(client: Client): Promise<boolean | null> {
  try {
    const { enable } = await client.request('GET', '/cluster/firewall/options', Config)
    return Number(enable) > 0
  } catch (error) {
    if (hasFault(error, 'denied')) return null
    throw error
  }
}

/** The switches come last, so that a firewall which was off never acts on a half-made list. */
async function apply(
  client: Client,
  machine: MachineRef,
  filter: PacketFilter,
  beforeWrite: () => Promise<void>,
): Promise<void> {
  const config = await writableConfig(client, machine)
  const file = new FirewallFile(client, machine, beforeWrite)
  const ownSet = `ipfilter-${adapterSlotOf(config)}`
  const rules = filter.rules.flatMap(nodeRulesOf)

  await fillSet(file, ownSet, filter.ownAddresses)
  await addMissingRules(file, rules)
  await setOptions(file, {
    policy_in: filter.inbound.toUpperCase(),
    policy_out: filter.outbound.toUpperCase(),
  })
  await removeSurplusRules(file, rules)
  await removeOtherSetsAndAliases(file, ownSet)
  await setOptions(file, SWITCHES)
  if (Object.keys(adapterEdits(config)).length === 0) return
  await beforeWrite()
  await editConfig(client, machine, adapterEdits)
}

async function setOptions(file: FirewallFile, wanted: Record<string, string>): Promise<void> {
  const options = await file.read('options', Config)
  if (Object.entries(wanted).every(([name, value]) => options[name] === value)) return
  await file.write('PUT', 'options', { ...wanted, digest: options.digest })
}

/** Further adapters are unplugged as well: they have no address, and ARP is not an IP packet. */
function adapterEdits(config: Config): Record<string, string> {
  const edits = slotsOf(config, 'net').flatMap((slot, index): [string, string][] => {
    const properties = parseProperties(config[slot])
    const flags = index === 0 ? ['firewall'] : ['firewall', 'link_down']
    if (flags.every((flag) => properties.get(flag) === '1')) return []
    for (const flag of flags) properties.set(flag, '1')
    return [[slot, formatProperties(properties)]]
  })
  return Object.fromEntries(edits)
}
