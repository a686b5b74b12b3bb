/** The owner's rules and policies. libvirt gives these to iptables and ip6tables. */

import { FAMILIES, type Family } from '@berth/contracts/ip'
import type { FilterRule, PacketFilter } from '../../firewall.ts'
import type { Entry } from './entries.ts'
import { gapsBetween, matchOn, type Network, networkOf } from './networks.ts'

/** A rule has its place in the list, from 1, as the priority of all its entries. */
export const RULE_PRIORITIES = { open: -200, strays: -100, policy: 900, rest: 1000 }

/** libvirt's elements. */
export const PROTOCOLS: Record<FilterRule['protocol'], Record<Family, string>> = {
  any: { ipv4: 'all', ipv6: 'all-ipv6' },
  tcp: { ipv4: 'tcp', ipv6: 'tcp-ipv6' },
  udp: { ipv4: 'udp', ipv6: 'udp-ipv6' },
  icmp: { ipv4: 'icmp', ipv6: 'icmpv6' },
}

/**
 * With a state, libvirt leaves the opposite direction alone. Neighbour discovery is untracked, so it
 * passes every such entry and reaches the last one.
 */
const UNDECIDED = { state: 'NEW,INVALID' }
const DECIDED = { state: 'ESTABLISHED,RELATED' }

const EVERYONES = ['224.0.0.0/3', '::', 'fe80::/10', 'ff00::/8'].map(networkOf)

const ANY = { protocol: 'any', ports: [], source: [], destination: [] } as const

export function ruleEntries(filter: PacketFilter, own: Network[]): Entry[] {
  const { open, policy, rest } = RULE_PRIORITIES
  const policies = [
    { ...ANY, direction: 'in', action: filter.inbound },
    { ...ANY, direction: 'out', action: filter.outbound },
  ] as const
  const rejectsInbound = [...filter.rules, ...policies].some(
    ({ direction, action }) => direction === 'in' && action === 'reject',
  )
  return [
    ...acceptAll('in', open, DECIDED),
    ...acceptAll('out', open, DECIDED),
    ...(rejectsInbound ? dropStrays(own) : []),
    ...filter.rules.flatMap((rule, index) => entriesOf(rule, index + 1)),
    ...policies.flatMap((rule) => (rule.action === 'accept' ? [] : entriesOf(rule, policy))),
    // Or the host's own policy would decide, which Docker for one sets to drop.
    ...acceptAll('inout', rest, {}),
  ]
}

/** How many rules of iptables it makes. libvirt takes no lists, and has two chains for what goes out. */
export function combinationsIn({ direction, ports, source, destination }: FilterRule): number {
  const families = source.length + destination.length === 0 ? FAMILIES.length : 1
  const matches = (ports.length || 1) * (source.length || 1) * (destination.length || 1)
  return matches * families * (direction === 'out' ? 2 : 1)
}

function entriesOf(rule: FilterRule, priority: number): Entry[] {
  const { action, direction } = rule
  const orAny = <T>(items: T[]): (T | null)[] => (items.length > 0 ? items : [null])
  const [sources, destinations] = [rule.source.map(networkOf), rule.destination.map(networkOf)]
  const named = sources[0] ?? destinations[0]
  const matches = orAny(sources).flatMap((source) =>
    orAny(destinations).flatMap((destination) =>
      orAny([...rule.ports]).map((ports) => ({
        ...UNDECIDED,
        ...matchOn('src', source),
        ...matchOn('dst', destination),
        ...matchOnPorts(ports),
      })),
    ),
  )
  return (named ? [named.family] : FAMILIES).flatMap((family) => {
    const protocol = PROTOCOLS[rule.protocol][family]
    return matches.map((match) => ({ action, direction, priority, protocol, match }))
  })
}

function matchOnPorts(ports: string | null): Entry['match'] {
  const [first, last] = ports?.split('-') ?? []
  return { ...(first && { dstportstart: first }), ...(last && { dstportend: last }) }
}

/** A bridge floods what is meant for a quiet neighbour, whose visitors a reject would turn away. */
function dropStrays(own: Network[]): Entry[] {
  return FAMILIES.flatMap((family) =>
    gapsBetween(family, [...own, ...EVERYONES]).map(([srcipfrom, srcipto]) => ({
      action: 'drop',
      // Without a state, it is mirrored for what comes in. libvirt takes no IPv6 `dstipto`.
      direction: 'out',
      priority: RULE_PRIORITIES.strays,
      protocol: PROTOCOLS.any[family],
      match: { srcipfrom, srcipto },
    })),
  )
}

function acceptAll(direction: string, priority: number, match: Entry['match']): Entry[] {
  return Object.values(PROTOCOLS.any).map((protocol) => {
    return { action: 'accept', direction, priority, protocol, match }
  })
}
