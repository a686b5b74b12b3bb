/** Random filters, packets to probe them with, and what must become of each. */

import { createHash } from 'node:crypto'
import type { FilterAction, FilterRule, PacketFilter } from '../firewall.ts'
import type { Packet } from './rig.ts'

export const OWN = { ipv4: '192.0.2.10', ipv6: '2001:db8:1::5' }
export const PEER = { ipv4: '198.51.100.1', otherIpv4: '203.0.113.1', ipv6: '2001:db8:2::1' }

export const OPEN: PacketFilter = {
  inbound: 'accept',
  outbound: 'accept',
  rules: [],
  ownAddresses: [OWN.ipv4, '2001:db8:1::/64'],
}

const ACTIONS = ['accept', 'drop', 'reject'] as const
const TRAFFIC = [
  { protocol: 'tcp', port: 22 },
  { protocol: 'tcp', port: 80 },
  { protocol: 'udp', port: 22 },
  { protocol: 'icmp' },
] as const

/** What each network and range in the rules holds, of the peers and ports that are probed. */
const MEMBERS: Record<string, (string | number | undefined)[]> = {
  '198.51.100.0/24': [PEER.ipv4],
  '0.0.0.0/0': [PEER.ipv4, PEER.otherIpv4],
  '2001:db8:2::1': [PEER.ipv6],
  '22': [22],
  '20-80': [22, 80],
}

export const PROBES = Object.values(PEER).flatMap((peer) => {
  const own = peer.includes(':') ? OWN.ipv6 : OWN.ipv4
  return TRAFFIC.flatMap((traffic): Packet[] => [
    { ...traffic, direction: 'in', source: peer, destination: own },
    { ...traffic, direction: 'out', source: own, destination: peer },
  ])
})

export function intended(filter: PacketFilter, packet: Packet): FilterAction {
  const holds = (list: readonly string[], value: string | number | undefined): boolean =>
    list.length === 0 || list.some((entry) => MEMBERS[entry]?.includes(value))
  const rule = filter.rules.find(
    ({ direction, protocol, ports, source, destination }) =>
      direction === packet.direction &&
      [packet.protocol, 'any'].includes(protocol) &&
      holds(ports, packet.port) &&
      holds(source, packet.source) &&
      holds(destination, packet.destination),
  )
  return rule?.action ?? (packet.direction === 'in' ? filter.inbound : filter.outbound)
}

export interface Change {
  from: PacketFilter
  to: PacketFilter
  /** How many writes get through. */
  cutOffAfter: number
  isTakenBack: boolean
}

/** Its two filters draw on one stock of rules, so they share some, in any order. */
export function changeOf(seed: number): Change {
  let draws = 0
  const below = (limit: number): number =>
    createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % limit
  const oneOf = <const T>(options: readonly [T, ...T[]]): T =>
    options[below(options.length)] ?? options[0]

  function rule(): FilterRule {
    const direction = oneOf(['in', 'in', 'out'])
    const protocol = oneOf(['tcp', 'udp', 'icmp', 'any'])
    const ports = oneOf<string[]>([[], ['22'], ['20-80'], ['22', '20-80']])
    const peers = oneOf<string[]>([[], ['198.51.100.0/24'], ['0.0.0.0/0'], ['2001:db8:2::1']])
    return {
      direction,
      action: oneOf(ACTIONS),
      protocol,
      ports: protocol === 'tcp' || protocol === 'udp' ? ports : [],
      source: direction === 'in' ? peers : [],
      destination: direction === 'in' ? [] : peers,
    }
  }
  const stock = [rule(), rule(), rule(), rule()] as const
  const filter = (): PacketFilter => ({
    ...OPEN,
    inbound: oneOf(ACTIONS),
    outbound: oneOf(ACTIONS),
    rules: Array.from({ length: below(5) }, () => oneOf(stock)),
  })
  return { from: filter(), to: filter(), cutOffAfter: below(13), isTakenBack: below(2) === 0 }
}
