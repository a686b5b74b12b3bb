import { isDeepStrictEqual } from 'node:util'
import { type AddressEntry, MOST_SERVER_ADDRESSES } from '@berth/contracts'
import { FAMILIES } from '@berth/contracts/ip'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import type { ServerRow } from '../servers/store.ts'
import { addressesOf } from './address-store.ts'
import { assignAddresses, type FieldNamer, type Wanted } from './assignment.ts'
import { lockAddresses } from './pool-store.ts'
import { readdress } from './readdress.ts'
import { beginRelease } from './release.ts'

/**
 * Gives a server another set of addresses, inside a transaction that already holds the server. The
 * caller logs it, if this returns true: false means that nothing differed.
 *
 * `address_ids` is the whole set, in order, and counts beside it add the next free ones. Without
 * it, a count is how many of that family the server is to have. What is left out stays.
 */
export async function replaceAddresses(
  db: Database,
  server: ServerRow,
  request: { [Key in keyof Wanted]?: Wanted[Key] | undefined },
  fieldFor: FieldNamer = (name) => name,
): Promise<boolean> {
  await lockAddresses(db)
  const held = await addressesOf(db, [server.id])
  const { address_ids, ipv4_count = null, ipv6_count = null } = request
  const counts = { ipv4_count, ipv6_count }
  const wanted = address_ids ? { address_ids, ...counts } : toReach(held, counts)
  const added = (wanted.ipv4_count ?? 0) + (wanted.ipv6_count ?? 0)
  if (added === 0 && isSameSet(held, wanted.address_ids)) return false
  if (wanted.address_ids.length + added > Math.max(held.length, MOST_SERVER_ADDRESSES)) {
    const problem = `A server can have at most ${MOST_SERVER_ADDRESSES} addresses.`
    throw invalid(fieldFor('address_ids'), problem)
  }

  await readdress(db, [server], async () => {
    await beginRelease(db, server.id)
    await assignAddresses(db, server, wanted, fieldFor)
  })
  return true
}

/** Keeps the first of each family, so that a lower count never takes the primary address. */
function toReach(
  held: AddressEntry[],
  totals: Omit<Wanted, 'address_ids'>,
): Wanted & { address_ids: number[] } {
  const wanted = { ...totals, address_ids: [] as number[] }
  for (const family of FAMILIES) {
    const ids = idsOf(held, family)
    const total = totals[`${family}_count`] ?? ids.length
    wanted.address_ids.push(...ids.slice(0, total))
    wanted[`${family}_count`] = Math.max(0, total - ids.length)
  }
  return wanted
}

/** Order matters only within a family. */
function isSameSet(held: AddressEntry[], ids: number[]): boolean {
  return (
    ids.length === held.length &&
    FAMILIES.every((family) => {
      const own = idsOf(held, family)
      return isDeepStrictEqual(
        own,
        ids.filter((id) => own.includes(id)),
      )
    })
  )
}

function idsOf(held: AddressEntry[], family: AddressEntry['type']): number[] {
  return held.filter(({ type }) => type === family).map(({ id }) => id)
}
