import * as v from 'valibot'
import type { FoundFilter } from '../../adoption.ts'
import type { Client } from '../client.ts'
import { adapterSlotOf } from '../devices.ts'
import { Entries, Named } from '../firewall/address-sets.ts'
import { SWITCHES } from '../firewall/index.ts'
import { StoredRules } from '../firewall/node-rules.ts'
import { parseProperties } from '../property-string.ts'
import { Config } from '../replies.ts'
import { actionOf, type Names, translateRule } from './rules.ts'

const Aliases = v.array(v.object({ name: v.string(), cidr: v.string() }))

export async function filterOf(client: Client, vmid: number, config: Config): Promise<FoundFilter> {
  const read = <Data>(part: string, data: v.GenericSchema<unknown, Data>): Promise<Data> =>
    client.request('GET', `${client.vmPath(vmid)}/firewall/${part}`, data)
  const options = await read('options', Config)
  const rules = await read('rules', StoredRules)
  const sets = await read('ipset', Named)
  const aliases = await read('aliases', Aliases)

  const slot = adapterSlotOf(config)
  const ownSet = `ipfilter-${slot}`
  const names: Names = new Map(aliases.map(({ name, cidr }) => [name.toLowerCase(), [cidr]]))
  let ownAddresses: string[] | null = null
  for (const { name } of sets) {
    const entries = await read(`ipset/${encodeURIComponent(name)}`, Entries)
    const members = entries
      .filter(({ nomatch }) => !nomatch)
      .flatMap(({ cidr }) => names.get(cidr.toLowerCase().replace('guest/', '')) ?? [cidr])
      .sort()
    if (name === ownSet) ownAddresses = members
    // A rule's own list has no exceptions, and an empty one would mean any address.
    const isPlain = members.length > 0 && members.length === entries.length
    if (isPlain) names.set(`+${name.toLowerCase()}`, members)
  }

  // Whatever its schema says, Proxmox lets DHCP through unless that is switched off. It matters
  // where cloud-init does not tell how the guest gets its address.
  const given: Config = { ...(config.ipconfig0 === undefined && { dhcp: '1' }), ...options }

  return {
    isOn: options.enable === '1' && parseProperties(config[slot]).get('firewall') === '1',
    inbound: actionOf(options.policy_in) ?? 'drop',
    outbound: actionOf(options.policy_out) ?? 'accept',
    rules: rules.map((rule) => translateRule(rule, slot, names)),
    ownAddresses,
    relaxations: (['macfilter', 'dhcp', 'radv'] as const)
      .filter((name) => (given[name] ?? SWITCHES[name]) !== SWITCHES[name])
      .map((name) => `${name}=${given[name]}`),
    lists: [...sets, ...aliases]
      .map(({ name }) => name)
      .filter((name) => name !== ownSet)
      .sort(),
  }
}
