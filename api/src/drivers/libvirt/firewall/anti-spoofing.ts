/** Which frames may pass at all. libvirt gives these to ebtables, where no rule of the owner's reaches. */

import type { Entry } from './entries.ts'
import { matchOn, type Network, networkOf } from './networks.ts'

export const FRAME_PRIORITIES = { forbidden: -900, own: -800, needed: -700, others: -600 }

/** libvirt fills it in from the adapter, so it is right on both sides of a change of MAC. */
const FROM_OWN_MAC = { srcmacaddr: '$MAC' }
const ARP_FROM_OWN_MAC = { ...FROM_OWN_MAC, arpsrcmacaddr: '$MAC' }

const UNSPECIFIED = networkOf('::')
const LINK_LOCAL = networkOf('fe80::/10')
const MULTICAST = networkOf('ff00::/8')

const ICMPV6 = {
  listenerQuery: { type: '130' },
  listenerReportOrDone: { type: '131', typeend: '132' },
  routerAdvertisement: { type: '134' },
  neighbourSolicitation: { type: '135' },
  redirect: { type: '137' },
  listenerReportV2: { type: '143' },
}

type Test = [protocol: string | null, match: Entry['match']]

/** `linkLocals` are the guest's own. With any other, it could pose as its gateway. */
export function antiSpoofing(own: Network[], linkLocals: Network[]): Entry[] {
  const { forbidden, needed, others } = FRAME_PRIORITIES
  // Among them are frames with a VLAN tag, which would pass the owner's rules unseen.
  const rest = entries('drop', 'inout', others, [[null, {}]])
  if (own.length === 0) return rest
  const ownIpv6 = own.filter(({ family }) => family === 'ipv6')
  return [
    ...entries('drop', 'out', forbidden, ONLY_ROUTERS_SEND),
    ...entries('accept', 'out', FRAME_PRIORITIES.own, own.flatMap(sentFrom)),
    ...entries('accept', 'out', needed, [...linkLocals.flatMap(sentFrom), ...EVERY_HOST_SENDS]),
    ...entries('accept', 'in', needed, [
      ['ip', {}],
      ['arp', {}],
      ...[...ownIpv6, LINK_LOCAL, MULTICAST].map((to): Test => ['ipv6', matchOn('dst', to)]),
    ]),
    ...rest,
  ]
}

function sentFrom(network: Network): Test[] {
  const source = { ...FROM_OWN_MAC, ...matchOn('src', network) }
  if (network.family === 'ipv6') return [['ipv6', source]]
  return [
    ['ip', source],
    ['arp', { ...ARP_FROM_OWN_MAC, ...matchOn('arpsrc', network) }],
  ]
}

const ONLY_ROUTERS_SEND: Test[] = [
  // A DHCP server's replies.
  ['ip', { protocol: 'udp', dstportstart: '68' }],
  ['ipv6', { protocol: 'udp', dstportstart: '546' }],
  ...[ICMPV6.listenerQuery, ICMPV6.routerAdvertisement, ICMPV6.redirect].map(
    (type): Test => ['ipv6', { protocol: 'icmpv6', ...type }],
  ),
]

const EVERY_HOST_SENDS: Test[] = [
  // Asking whether an address is free.
  ['arp', { ...ARP_FROM_OWN_MAC, ...matchOn('arpsrc', networkOf('0.0.0.0')) }],
  icmpv6From(UNSPECIFIED, ICMPV6.neighbourSolicitation),
  // Without these, a switch may keep the neighbours' questions from it.
  ...[UNSPECIFIED, LINK_LOCAL].flatMap((source) => [
    icmpv6From(source, ICMPV6.listenerReportOrDone),
    icmpv6From(source, ICMPV6.listenerReportV2),
  ]),
  // How QEMU tells the switches that a guest has moved.
  ['rarp', { ...ARP_FROM_OWN_MAC, opcode: 'Request_Reverse' }],
]

function icmpv6From(source: Network, type: Entry['match']): Test {
  return ['ipv6', { ...FROM_OWN_MAC, ...matchOn('src', source), protocol: 'icmpv6', ...type }]
}

function entries(action: string, direction: string, priority: number, tests: Test[]): Entry[] {
  return tests.map(([protocol, match]) => ({ action, direction, priority, protocol, match }))
}
