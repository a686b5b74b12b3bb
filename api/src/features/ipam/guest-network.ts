import { formatIp, isWholeSubnet, parseIp } from '@berth/contracts/ip'
import { compiledOnce } from '../../database/compiled.ts'
import type { Database } from '../../database/database.ts'
import type { GuestAddress } from '../../drivers/driver.ts'

export interface GuestNetwork {
  vlan: number | null
  macAddress: string | null
  /** The primary address of each family. */
  ipv4: GuestAddress | null
  ipv6: GuestAddress | null
}

const readAddresses = compiledOnce((db, serverId: number) =>
  db.query
    .selectFrom('addresses')
    .innerJoin('address_pools', 'address_pools.id', 'addresses.pool_id')
    .select(['address', 'prefix', 'gateway', 'mac_address', 'vlan'])
    .where('server_id', '=', serverId)
    .orderBy('position'),
)

/** How a server's adapter and guest are set up, going by its addresses. */
export async function networkOf(db: Database, serverId: number): Promise<GuestNetwork> {
  const rows = await readAddresses(db, serverId)
  const ipv4 = rows.find((row) => !row.address.includes(':'))
  const ipv6 = rows.find((row) => row.address.includes(':'))
  return {
    vlan: rows[0]?.vlan ?? null,
    // Assignment has made sure that those which have a MAC agree on it.
    macAddress: rows.find((row) => row.mac_address !== null)?.mac_address ?? null,
    ipv4: ipv4 ? hostAddress(ipv4) : null,
    ipv6: ipv6 ? hostAddress(ipv6) : null,
  }
}

/** A server that was given a whole subnet answers on its first address that is not the gateway. */
export function hostAddress({ address, prefix, gateway }: GuestAddress): GuestAddress {
  const ip = address.includes(':') ? parseIp(address) : null
  if (!ip || !isWholeSubnet(ip, prefix)) return { address, prefix, gateway }
  const offset = parseIp(gateway)?.value === ip.value + 1n ? 2n : 1n
  return { address: formatIp({ ...ip, value: ip.value + offset }), prefix, gateway }
}
