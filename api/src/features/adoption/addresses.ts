/** Makes the addresses that a VM uses its server's, or says why they cannot be. */

import type { LooseAddress } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { addressesOf } from '../ipam/address-store.ts'
import { ownAddressesOf } from '../ipam/own-addresses.ts'
import { lockAddresses } from '../ipam/pool-store.ts'
import { type Holder, type Place, placesOf } from './places.ts'
import { addressesUsedBy, type UsedAddress } from './used-addresses.ts'

/** Gives the server what it can have of them, ahead of any that it has. Call it with the server locked. */
export async function linkAddresses(
  db: Database,
  server: Holder,
  machine: FoundMachine,
): Promise<void> {
  await lockAddresses(db)
  const used = addressesUsedBy(machine)
  const ids: (number | undefined)[] = []
  // Subnets first, or an address inside one would get an entry that stands in its way.
  for (const address of used.toSorted((a, b) => Number(isNetwork(b)) - Number(isNetwork(a)))) {
    const [place] = await placesOf(db, server, [address])
    ids[used.indexOf(address)] = place && (await entryFor(db, place))
  }
  const held = (await addressesOf(db, [server.id])).map(({ id }) => id)
  const ordered = [...new Set([...ids, ...held])].filter((id) => id !== undefined)
  await db.query
    .updateTable('addresses')
    .set({
      server_id: server.id,
      node_id: server.node_id,
      position: sql`array_position(${ordered}::int[], id)`,
      reserved_note: null,
      releasing_from: null,
      is_retired: false,
    })
    .where('id', '=', sql<number>`any(${ordered}::int[])`)
    .execute()
}

export async function looseAddresses(
  db: Database,
  server: Holder,
  machine: FoundMachine,
): Promise<LooseAddress[]> {
  // Looking any other up scans the node's pools.
  const own = await ownAddressesOf(db, server.id)
  const others = addressesUsedBy(machine).filter(({ span }) => !own.includes(span))
  return (await placesOf(db, server, others)).flatMap((place): LooseAddress | [] => {
    const address = place.span
    if ('detail' in place) return { address, reason: place.is, detail: place.detail }
    return place.is === 'own' ? [] : { address, reason: 'free', detail: null }
  })
}

async function entryFor(db: Database, place: Place): Promise<number | undefined> {
  if (place.is !== 'missing') return 'id' in place ? place.id : undefined
  const added = db.query.insertInto('addresses').values(place.entry).returning('id')
  return (await added.executeTakeFirstOrThrow()).id
}

function isNetwork({ span }: UsedAddress): boolean {
  return span.includes('/')
}
