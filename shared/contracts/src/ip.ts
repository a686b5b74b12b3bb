/** Address arithmetic, shared by the API and the form that previews a range. */

import { Address4, Address6 } from 'ip-address'

export type Family = 'ipv4' | 'ipv6'

export const LARGEST_RANGE = 65_536

export const FAMILIES = ['ipv4', 'ipv6'] as const

export const BITS: Record<Family, number> = { ipv4: 32, ipv6: 128 }

export interface Ip {
  family: Family
  value: bigint
}

/** Null unless the text is one bare address. */
export function parseIp(text: string): Ip | null {
  if (/[/%]/.test(text)) return null
  try {
    return text.includes(':')
      ? { family: 'ipv6', value: new Address6(text).bigInt() }
      : { family: 'ipv4', value: new Address4(text).bigInt() }
  } catch {
    return null
  }
}

/** 0 unless the text is a netmask. */
export function netmaskLength(text: string): number {
  const mask = parseIp(text)
  const bits = mask?.value.toString(2) ?? ''
  const isWhole = bits.length === (mask?.family === 'ipv4' ? 32 : 128)
  return isWhole && /^1+0*$/.test(bits) ? bits.lastIndexOf('1') + 1 : 0
}

export function formatIp({ family, value }: Ip): string {
  return (family === 'ipv4' ? Address4 : Address6).fromBigInt(value).correctForm()
}

/** The first and the last address of the subnet that holds this one. */
export function subnetAround({ family, value }: Ip, prefix: number): [first: Ip, last: Ip] {
  const hostMask = (1n << BigInt(BITS[family] - prefix)) - 1n
  return [
    { family, value: value & ~hostMask },
    { family, value: value | hostMask },
  ]
}

/** Whether the address is its subnet's first or last, in a subnet large enough to set those aside. */
export function isSubnetEdge({ family, value }: Ip, prefix: number): boolean {
  const hostBits = BigInt(BITS[family] - prefix)
  if (hostBits < 2n) return false
  const hostMask = (1n << hostBits) - 1n
  return (value & hostMask) === 0n || (value & hostMask) === hostMask
}

/** Whether an entry such as 2001:db8:1::/64 stands for a whole IPv6 subnet. */
export function isWholeSubnet({ family, value }: Ip, prefix: number): boolean {
  const hostBits = BigInt(BITS[family] - prefix)
  return family === 'ipv6' && hostBits >= 2n && (value & ((1n << hostBits) - 1n)) === 0n
}

/** Both ends included. Zero or less for a descending range. */
export function rangeSize(first: Ip, last: Ip): bigint {
  return last.value - first.value + 1n
}

/** The range without its gateway and subnet edges. The caller has checked its size. */
export function usableInRange(first: Ip, last: Ip, prefix: number, gateway: Ip): Ip[] {
  const usable: Ip[] = []
  for (let value = first.value; value <= last.value; value++) {
    const ip = { family: first.family, value }
    if (value !== gateway.value && !isSubnetEdge(ip, prefix)) usable.push(ip)
  }
  return usable
}

/** How many subnets with the longer prefix fit into a block with the shorter. */
export function subnetCount(blockPrefix: number, prefix: number): bigint {
  return 1n << BigInt(prefix - blockPrefix)
}

/** A block's subnets, without the one that holds the gateway. The caller has checked their count. */
export function usableSubnets(block: Ip, blockPrefix: number, prefix: number, gateway: Ip): Ip[] {
  const [first, last] = subnetAround(block, blockPrefix)
  const [taken] = subnetAround(gateway, prefix)
  const step = 1n << BigInt(BITS[block.family] - prefix)
  const usable: Ip[] = []
  for (let value = first.value; value <= last.value; value += step) {
    if (value !== taken.value) usable.push({ family: block.family, value })
  }
  return usable
}
