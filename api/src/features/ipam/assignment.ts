import type { Family } from '@berth/contracts/ip'
import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables.ts'
import { counted, invalid } from '../../http/refusals.ts'
import { type AddressRow, IS_FREE, inPoolsOf, ofFamily } from './address-store.ts'
import { lockAddresses } from './pool-store.ts'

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

export const FAMILIES = ['ipv4', 'ipv6'] as const

/** Gives a server that has none the chosen addresses, then the next free ones, or refuses. */
export async function assignAddresses(
  db: Database,
  server: Holder,
  wanted: Wanted,
  fieldFor: FieldNamer = (name) => `limits.${name}`,
): Promise<void> {
  await lockAddresses(db)
  const held: Candidate[] = []
  async function give(address: Candidate): Promise<void> {
    await db.query
      .updateTable('addresses')
      .set({
        server_id: server.id,
        node_id: server.node_id,
        position: held.push(address),
        releasing_from: null,
        is_retired: false,
      })
      .where('id', '=', address.id)
      .execute()
  }

  for (const id of wanted.address_ids ?? [])
    await give(await chosen(db, server, id, held, fieldFor('address_ids')))
  const vlan = held[0] ? held[0].vlan : await bestVlan(db, server, wanted)
  for (const family of FAMILIES) {
    for (let given = 0; given < (wanted[`${family}_count`] ?? 0); given++) {
      const address = await nextFree(db, server, { family, vlan, mac: macOf(held) })
      if (!address) throw invalid(fieldFor(`${family}_count`), shortage(family, given, held))
      await give(address)
    }
  }
}

async function chosen(
  db: Database,
  server: Holder,
  id: number,
  held: Candidate[],
  field: string,
): Promise<Candidate> {
  const row = await candidates(db, server).where('addresses.id', '=', id).executeTakeFirst()
  if (!row) throw invalid(field, `No pool of this node has an address with id ${id}.`)
  const obstacle = obstacleTo(row, server, held)
  if (obstacle) throw invalid(field, `${row.address} ${obstacle}.`)
  return row
}

/** A server has one adapter, so its addresses must agree on VLAN and MAC. */
function obstacleTo(row: Candidate, server: Holder, held: Candidate[]): string | null {
  if (row.server_id !== null) return 'is assigned to another server'
  if (row.reserved_note !== null) return `is reserved (${row.reserved_note})`
  if (row.releasing_from !== null && row.releasing_from !== server.id)
    return 'is still being released by another server'
  if (held.some(({ vlan }) => vlan !== row.vlan)) return 'is on another VLAN than the others'
  const mac = macOf(held)
  return mac && row.mac_address && row.mac_address !== mac
    ? 'has another MAC than the others'
    : null
}

/** The VLAN of the oldest pool, among those that can supply all that is wanted if any can. */
async function bestVlan(db: Database, server: Holder, wanted: Wanted): Promise<number | null> {
  const suffices = (family: Family): Expression<SqlBool> =>
    sql`count(*) filter (where ${ofFamily(family)}) >= ${wanted[`${family}_count`] ?? 0}`
  const best = await candidates(db, server)
    .clearSelect()
    .select('vlan')
    .where(IS_FREE)
    .groupBy('vlan')
    .orderBy(sql`${suffices('ipv4')} and ${suffices('ipv6')}`, 'desc')
    .orderBy(sql`min(pool_id)`)
    .limit(1)
    .executeTakeFirst()
  return best?.vlan ?? null
}

function nextFree(
  db: Database,
  server: Holder,
  { family, vlan, mac }: { family: Family; vlan: number | null; mac: string | null },
): Promise<Candidate | undefined> {
  let free = candidates(db, server)
    .where(IS_FREE)
    .where(ofFamily(family))
    .where('vlan', 'is not distinct from', vlan)
  if (mac) free = free.where((is) => is('mac_address', 'is', null).or('mac_address', '=', mac))
  return free.orderBy('pool_id').orderBy('address').limit(1).executeTakeFirst()
}

function shortage(family: Family, available: number, held: Candidate[]): string {
  const name = family === 'ipv4' ? 'IPv4' : 'IPv6'
  const left =
    available === 0
      ? `no free ${name} address`
      : `only ${counted(available, `free ${name} address`, `free ${name} addresses`)}`
  const limited = held.some((address) => address.vlan !== null || address.mac_address !== null)
  return `This node's pools have ${left}${limited ? ' with a matching VLAN and MAC' : ''}.`
}

function candidates(
  db: Database,
  server: Holder,
): SelectQueryBuilder<Tables, 'addresses' | 'address_pools', Candidate> {
  return db.query
    .selectFrom('addresses')
    .innerJoin('address_pools', 'address_pools.id', 'addresses.pool_id')
    .selectAll('addresses')
    .select('vlan')
    .where(inPoolsOf(server.node_id))
}

function macOf(held: Candidate[]): string | null {
  return held.find((address) => address.mac_address !== null)?.mac_address ?? null
}
