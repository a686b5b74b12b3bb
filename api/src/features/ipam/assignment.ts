import { FAMILIES, type Family } from '@berth/contracts/ip'
import { type Expression, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import { type AddressRow, inPoolsOf } from './address-store.ts'
import { FAMILY_NAMES } from './entry.ts'
import { lockAddresses } from './pool-store.ts'
import { sharesMacWithAnother } from './shared-mac.ts'
import { isInSupply, supplyOf } from './supply.ts'

type Candidate = AddressRow & { vlan: number | null }

interface Holder {
  id: number
  node_id: number
}

export interface Wanted {
  address_ids: number[] | null
  ipv4_count: number | null
  ipv6_count: number | null
}

/** The request's own name for a part of what is wanted, for refusals. */
export type FieldNamer = (name: keyof Wanted) => string

/** Gives a server that has none the chosen addresses, then the next free ones, or refuses. */
export async function assignAddresses(
  db: Database,
  server: Holder,
  wanted: Wanted,
  fieldFor: FieldNamer = (name) => `limits.${name}`,
): Promise<void> {
  await lockAddresses(db)
  const held = await chosen(db, server, wanted.address_ids ?? [], fieldFor('address_ids'))
  const vlan = held[0] ? held[0].vlan : await bestVlan(db, server, wanted)
  for (const family of FAMILIES) {
    const count = wanted[`${family}_count`] ?? 0
    const free = await nextFree(db, server, { family, vlan, count }, held)
    held.push(...free)
    if (free.length < count) {
      throw invalid(fieldFor(`${family}_count`), shortage(family, free.length, held))
    }
  }

  const ids = idsOf(held)
  await db.query
    .updateTable('addresses')
    .set({
      server_id: server.id,
      node_id: server.node_id,
      position: sql`array_position(${ids}::int[], id)`,
      releasing_from: null,
      is_retired: false,
    })
    .where('id', '=', sql<number>`any(${ids}::int[])`)
    .execute()
}

async function chosen(
  db: Database,
  server: Holder,
  ids: number[],
  field: string,
): Promise<Candidate[]> {
  if (ids.length === 0) return []
  const rows = await db.query
    .selectFrom('addresses')
    .innerJoin('address_pools', 'address_pools.id', 'addresses.pool_id')
    .selectAll('addresses')
    .select(['vlan', sharesMacWithAnother(server.id).as('sharesMac')])
    .where(inPoolsOf(server.node_id))
    .where('addresses.id', '=', sql<number>`any(${ids}::int[])`)
    .execute()
  const held: Candidate[] = []
  for (const id of new Set(ids)) {
    const row = rows.find((each) => each.id === id)
    if (!row) throw invalid(field, `No pool of this node has an address with id ${id}.`)
    const obstacle = obstacleTo(row, server, held)
    if (obstacle) throw invalid(field, obstacle)
    held.push(row)
  }
  return held
}

/** A server has one adapter, so its addresses must agree on VLAN and MAC. */
function obstacleTo(
  row: Candidate & { sharesMac: boolean },
  server: Holder,
  held: Candidate[],
): string | null {
  const { address } = row
  if (row.server_id !== null) return `${address} is assigned to another server.`
  if (row.reserved_note !== null) return `${address} is reserved (${row.reserved_note}).`
  if (row.releasing_from !== null && row.releasing_from !== server.id)
    return `${address} is still being released by another server.`
  // What the server already had, it may keep.
  if (row.sharesMac && row.releasing_from === null)
    return `${address} has the MAC of another server's address.`
  if (held.some(({ vlan }) => vlan !== row.vlan))
    return `${address} is on another VLAN than the others.`
  const mac = macOf(held)
  return mac && row.mac_address && row.mac_address !== mac
    ? `${address} has another MAC than the others.`
    : null
}

/** The VLAN of the oldest pool, among those that can supply all that is wanted if any can. */
async function bestVlan(db: Database, server: Holder, wanted: Wanted): Promise<number | null> {
  const supply = (family: Family): Expression<number> =>
    supplyOf(server.id, family, wanted[`${family}_count`] ?? 0)
  const { rows } = await sql<{ vlan: number | null }>`
    select vlan from (
      select id, vlan, ${supply('ipv4')} as ipv4, ${supply('ipv6')} as ipv6 from address_pools
      where ${isPoolOf(server)}
    ) as pools
    where ipv4 + ipv6 > 0
    group by vlan
    order by sum(ipv4) >= ${wanted.ipv4_count ?? 0} and sum(ipv6) >= ${wanted.ipv6_count ?? 0} desc, min(id)
    limit 1
  `.execute(db.query)
  return rows[0]?.vlan ?? null
}

/** Up to `count` that go with those `held`: the lowest of the oldest pools that have any. */
async function nextFree(
  db: Database,
  server: Holder,
  { family, vlan, count }: { family: Family; vlan: number | null; count: number },
  held: Candidate[],
): Promise<Candidate[]> {
  if (count === 0) return []
  const mac = macOf(held)
  const fitsMac = mac ? sql`coalesce(mac_address = ${mac}, true)` : sql.lit(true)
  const { rows } = await sql<Candidate>`
    select lowest.*, vlan from address_pools
    cross join lateral (
      select * from addresses
      where ${isInSupply(server.id, family)} and ${fitsMac} and id <> all(${idsOf(held)}::int[])
      order by address limit ${count}
    ) as lowest
    where ${isPoolOf(server)} and vlan is not distinct from ${vlan}
    order by address_pools.id, address limit ${count}
  `.execute(db.query)

  // The first that has a MAC decides which others fit.
  const decisive = mac ? -1 : rows.findIndex(({ mac_address }) => mac_address !== null)
  if (decisive === -1) return rows
  const taken = rows.slice(0, decisive + 1)
  const rest = { family, vlan, count: count - taken.length }
  return [...taken, ...(await nextFree(db, server, rest, [...held, ...taken]))]
}

/** For a row of `address_pools`. As a join, it might be applied only after every pool was searched. */
function isPoolOf({ node_id }: Holder): Expression<boolean> {
  return sql`address_pools.id = any(array(
    select pool_id from address_pool_nodes where node_id = ${node_id}))`
}

function idsOf(addresses: Candidate[]): number[] {
  return addresses.map(({ id }) => id)
}

function shortage(family: Family, available: number, held: Candidate[]): string {
  const name = FAMILY_NAMES[family]
  const left =
    available === 0
      ? `no free ${name} address`
      : `only ${counted(available, `free ${name} address`, `free ${name} addresses`)}`
  const limited = held.some((address) => address.vlan !== null || address.mac_address !== null)
  return `This node's pools have ${left}${limited ? ' with a matching VLAN and MAC' : ''}.`
}

function macOf(held: Candidate[]): string | null {
  return held.find((address) => address.mac_address !== null)?.mac_address ?? null
}
