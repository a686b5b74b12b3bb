import { BITS, type Family, formatIp, type Ip, parseIp, subnetAround } from '@berth/contracts/ip'

export interface Network {
  family: Family
  address: string
  prefix: number
  first: bigint
  last: bigint
}

/** Of an address, or of a network such as `192.0.2.0/24`. */
export function networkOf(text: string): Network {
  const [address = '', length] = text.split('/')
  const ip = parseIp(address)
  if (!ip) throw new Error(`Not an address: ${text}`)
  const prefix = length === undefined ? BITS[ip.family] : Number(length)
  const [first, last] = subnetAround(ip, prefix)
  return { family: ip.family, address, prefix, first: first.value, last: last.value }
}

/** Such as `srcipaddr` and `srcipmask`, for the side `src`. */
export function matchOn(side: string, network: Network | null): Record<string, string> {
  if (network === null) return {}
  return { [`${side}ipaddr`]: network.address, [`${side}ipmask`]: String(network.prefix) }
}

/** The ranges of the family's addresses that none of the networks holds. */
export function gapsBetween(family: Family, networks: Network[]): [from: string, to: string][] {
  const end = 1n << BigInt(BITS[family])
  const spelled = (value: Ip['value']): string => formatIp({ family, value })
  const taken = networks
    .filter((network) => network.family === family)
    .toSorted((a, b) => Number(a.first - b.first))
  const gaps: [string, string][] = []
  let next = 0n
  for (const { first, last } of [...taken, { first: end, last: end }]) {
    if (next < first) gaps.push([spelled(next), spelled(first - 1n)])
    if (next <= last) next = last + 1n
  }
  return gaps
}

/** The link-local address that is made of a MAC (EUI-64). */
export function linkLocalOf(macAddress: string): Network {
  const mac = BigInt(`0x${macAddress.replaceAll(':', '')}`)
  const id = (((mac >> 24n) ^ 0x020000n) << 40n) | (0xfffen << 24n) | (mac & 0xffffffn)
  return networkOf(formatIp({ family: 'ipv6', value: (0xfe80n << 112n) | id }))
}
