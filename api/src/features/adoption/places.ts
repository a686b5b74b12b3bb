/** Finds the addresses that a VM uses in its node's pools. */

import { isSubnetEdge, parseIp } from '@berth/contracts/ip'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { inPoolsOf } from '../ipam/address-store.ts'
import { heldFor } from '../ipam/release.ts'
import type { ServerRow } from '../servers/store.ts'
import type { UsedAddress } from './used-addresses.ts'

export type Holder = Pick<ServerRow, 'id' | 'node_id' | 'vmid'>

interface NewEntry {
  pool_id: number
  address: string
  prefix: number
  gateway: string
}

export type Place =
  | { is: 'own' | 'free'; id: number }
  | { is: 'missing'; entry: NewEntry }
  | { is: 'taken' | 'reserved' | 'no_pool'; detail: string | null }

interface Entry {
  id: number
  server_id: number | null
  releasing_from: number | null
  reserved_note: string | null
  holder: string | null
}

/** Another address of the same subnet. */
type Neighbour = Omit<NewEntry, 'address'>

/** In the order of `used`, from one query. */
export async function placesOf(
  db: Database,
  server: Holder,
  used: UsedAddress[],
): Promise<(Place & { span: string })[]> {
  if (used.length === 0) return []
  const { rows } = await sql<{ entry: Entry | null; neighbour: Neighbour | null }>`
    select entry, case when entry is null then (
      select to_jsonb(neighbour) from (
        select pool_id, prefix, gateway from addresses
        where ${inPoolsOf(server.node_id)} and set_masklen(address, prefix) >>= used.span
        order by id limit 1
      ) as neighbour
      -- No entry may overlap one of its pool, or of another pool of any node that uses it.
      where not exists (
        select from addresses
        join address_pool_nodes as other using (pool_id)
        join address_pool_nodes as own on own.node_id = other.node_id and own.pool_id = neighbour.pool_id
        where addresses.span && used.span)
    ) end as neighbour
    from unnest(${used.map(({ span }) => span)}::text[]::inet[]) with ordinality as used (span, place)
    left join lateral (
      select jsonb_build_object(
        'id', id, 'server_id', server_id, 'releasing_from', releasing_from, 'reserved_note', reserved_note,
        'holder', (select name from servers where id in (server_id, releasing_from))) as entry
      from addresses where ${inPoolsOf(server.node_id)} and addresses.span >>= used.span limit 1
    ) as covering on true
    order by place
  `.execute(db.query)
  return used.map((address, index) => {
    const { entry, neighbour } = rows[index] ?? {}
    const place = entry ? placeIn(entry, server) : placeBeside(neighbour ?? null, address)
    return { ...place, span: address.span }
  })
}

function placeIn(entry: Entry, server: Holder): Place {
  const { id, holder, reserved_note: note } = entry
  if (entry.server_id === server.id) return { is: 'own', id }
  if (holder !== null && entry.releasing_from !== server.id) return { is: 'taken', detail: holder }
  const isHeldForAnother = note !== null && !note.startsWith(heldFor(server.vmid))
  return isHeldForAnother ? { is: 'reserved', detail: note } : { is: 'free', id }
}

/** In the pool that has others of its subnet. An IPv4 network is too blunt a claim to act on. */
function placeBeside(neighbour: Neighbour | null, { span, prefix, gateway }: UsedAddress): Place {
  const nowhere: Place = { is: 'no_pool', detail: null }
  const [address = '', ownPrefix] = span.split('/')
  const ip = parseIp(address)
  if (!neighbour || !ip || (ownPrefix && ip.family === 'ipv4')) return nowhere
  const entry = {
    pool_id: neighbour.pool_id,
    address,
    prefix: Number(ownPrefix ?? prefix ?? neighbour.prefix),
    gateway: gateway ?? neighbour.gateway,
  }
  const isUnusable = !ownPrefix && (isSubnetEdge(ip, entry.prefix) || address === entry.gateway)
  return isUnusable ? nowhere : { is: 'missing', entry }
}
