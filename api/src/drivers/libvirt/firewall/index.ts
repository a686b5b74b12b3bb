/** Each VM has one nwfilter, which refers to no other. See docs/libvirt.md. */

import { isDeepStrictEqual } from 'node:util'
import { DriverError, type MachineRef } from '../../driver.ts'
import { type FirewallDriver, needsNoWrite, type PacketFilter } from '../../firewall.ts'
import { adapterOf, isPlugged, macAddressOf } from '../devices.ts'
import { change, type Domain, define, edited, updateLive, writableDomain } from '../domains.ts'
import { requireBridged } from '../hardware.ts'
import type { Host } from '../host.ts'
import type { Script } from '../sh.ts'
import { nameFor } from '../vmids.ts'
import { type Element, element, find, findAll, put } from '../xml.ts'
import { antiSpoofing } from './anti-spoofing.ts'
import { enforcementOn } from './enforcement.ts'
import { advertisementRules } from './guards.ts'
import { linkLocalOf, networkOf } from './networks.ts'
import { combinationsIn, ruleEntries } from './rules.ts'
import { readFilter, type StoredFilter, writeFilter } from './stored.ts'

/** libvirt runs iptables for each, while no other guest of the host can start or change its filter. */
const MOST_COMBINATIONS = 500

export function firewallOf(host: Host): FirewallDriver {
  return {
    apply: (machine, filter, beforeWrite) => apply(host, machine, filter, beforeWrite),
    matches: (machine, filter) => needsNoWrite((stop) => apply(host, machine, filter, stop)),
    isEnforced: async () => (await enforcementOn(host)).isEnforced,
    objectionTo,
  }
}

function objectionTo(rules: PacketFilter['rules']): string | null {
  const count = rules.reduce((sum, rule) => sum + combinationsIn(rule), 0)
  if (count <= MOST_COMBINATIONS) return null
  return `These rules make ${count} combinations of port, source and destination, with outbound ones and those for both IPv4 and IPv6 counted twice, and this server's node takes ${MOST_COMBINATIONS}. Use ranges and networks in place of long lists.`
}

async function apply(
  host: Host,
  machine: MachineRef,
  filter: PacketFilter,
  beforeWrite: () => Promise<void>,
): Promise<void> {
  const objection = objectionTo(filter.rules)
  if (objection !== null) throw new DriverError('refused', objection)
  const domain = await writableDomain(host, machine)
  requireBridged(domain)
  const { definition, stored } = await readFilter(host, domain.vmid)
  const wanted = rendered(filter, macAddressesOf(domain))
  const isStored = isDeepStrictEqual(stored, wanted) && !find(definition, 'filterref')
  const scripts = [!isStored && writeFilter(domain.vmid, definition, wanted), ...binding(domain)]
  if (!scripts.some(Boolean)) return
  await beforeWrite()
  await change(host, domain, ...scripts)
}

function rendered(filter: PacketFilter, macAddresses: string[]): StoredFilter {
  const own = filter.ownAddresses.map(networkOf)
  const linkLocals = macAddresses.map(linkLocalOf)
  return {
    entries: [...antiSpoofing(own, linkLocals), ...ruleEntries(filter, own)],
    advertisements: advertisementRules(macAddresses, [...own, ...linkLocals]),
  }
}

/** Not the former one of an adapter that is unplugged until its next start: that may be another's. */
function macAddressesOf({ saved, live }: Domain): string[] {
  const running = live && isPlugged(adapterOf(live)) ? live : saved
  return [...new Set([saved, running].flatMap((each) => macAddressOf(each) ?? []))]
}

/** Further adapters are unplugged: they have no address to send from. */
function binding(domain: Domain): (Script | null)[] {
  const edit = (adapter: Element, index: number): void => {
    if (index > 0) put(adapter, element('link', { state: 'down' }))
    else put(adapter, element('filterref', { filter: nameFor(domain.vmid) }))
  }
  const definition = edited(domain.saved, (copy) =>
    findAll(copy, 'devices/interface').forEach(edit),
  )
  const updates = findAll(domain.live ?? undefined, 'devices/interface').map((adapter, index) => {
    const changed = edited(adapter, (copy) => edit(copy, index))
    return changed && updateLive(domain, changed)
  })
  return [definition && define(definition), ...updates]
}
