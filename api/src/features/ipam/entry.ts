import {
  BITS,
  type Family,
  type Ip,
  isSubnetEdge,
  isWholeSubnet,
  subnetAround,
} from '@berth/contracts/ip'

export const FAMILY_NAMES: Record<Family, string> = { ipv4: 'IPv4', ipv6: 'IPv6' }

/** One address, or one whole IPv6 subnet. */
export interface Entry {
  ip: Ip
  cidr: number
  gateway: Ip
}

export interface Fault {
  field: 'address' | 'cidr' | 'gateway'
  problem: string
}

/** What keeps the three from belonging to one network. */
export function mismatchIn({ ip, cidr, gateway }: Entry): Fault | null {
  const family = FAMILY_NAMES[ip.family]
  if (cidr > BITS[ip.family]) {
    return { field: 'cidr', problem: `Must be at most ${BITS[ip.family]} for ${family}.` }
  }
  if (gateway.family === ip.family) return null
  return { field: 'gateway', problem: `Must be an ${family} address too.` }
}

/** What keeps a server from using the entry. */
export function faultIn(entry: Entry): Fault | null {
  const { ip, cidr, gateway } = entry
  const mismatch = mismatchIn(entry)
  if (mismatch) return mismatch
  if (ip.value === gateway.value)
    return { field: 'address', problem: 'This is the gateway itself.' }
  if (ip.family === 'ipv6' || !isSubnetEdge(ip, cidr)) return null
  const problem = `This is the network or broadcast address of its /${cidr} subnet.`
  return { field: 'address', problem }
}

/** The last address that the entry covers. */
export function endOf({ ip, cidr }: Pick<Entry, 'ip' | 'cidr'>): Ip {
  return isWholeSubnet(ip, cidr) ? subnetAround(ip, cidr)[1] : ip
}

/** For the database, which finds the canonical form itself. Many times quicker than `formatIp`. */
export function spelledOut({ family, value }: Ip): string {
  if (family === 'ipv4') return [24n, 16n, 8n, 0n].map((bits) => (value >> bits) & 255n).join('.')
  return value
    .toString(16)
    .padStart(32, '0')
    .replace(/.{4}(?!$)/g, '$&:')
}
