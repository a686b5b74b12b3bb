import { type addAddresses, MOST_SERVER_ADDRESSES, type ReplyOf } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import { type Author, record } from '../activity/store.ts'
import { addressByKey } from './address-store.ts'
import { spelledOut } from './entry.ts'
import { giveAddresses, lockTaker } from './holders.ts'
import { insertEntries } from './insert.ts'
import {
  type AddressForm,
  type NewAddresses,
  readNewAddresses,
  readSubnets,
  type SubnetForm,
} from './new-addresses.ts'
import { overlapInPool, refuseOverlap } from './overlap.ts'
import { lockAddresses, poolName } from './pool-store.ts'

export interface Added {
  created: number
  skipped: number
}

export function addToPool(
  db: Database,
  author: Author,
  poolId: number,
  form: AddressForm,
): Promise<ReplyOf<typeof addAddresses>> {
  const addresses = readNewAddresses(form)
  if (form.server_id !== null && addresses.usable.length > MOST_SERVER_ADDRESSES) {
    throw invalid('server_id', `A server can have at most ${MOST_SERVER_ADDRESSES} addresses.`)
  }
  return db.transaction(async () => {
    const taker = form.server_id === null ? null : await lockTaker(db, form.server_id)
    await lockAddresses(db)
    const name = await poolName(db, poolId)
    const ids = await insert(db, poolId, addresses, form.mac_address)
    const [id = 0] = ids
    if (!form.is_bulk_action && ids.length === 0) throw overlapInPool(name)
    await refuseOverlap(db, poolId, form.is_bulk_action ? 'starting_address' : 'address')

    const summary = `Added ${counted(ids.length, 'address', 'addresses')} to ${name}`
    await record(db, author, { event: 'address.create', summary, changed: ['address'] })
    if (taker) await giveAddresses(db, author, taker, poolId, ids)
    const entry = form.is_bulk_action ? {} : await addressByKey(db, { pool: poolId, address: id })
    return { data: { ...entry, created: ids.length, skipped: addresses.asked - ids.length } }
  })
}

export function addSubnetsToPool(
  db: Database,
  author: Author,
  poolId: number,
  form: SubnetForm,
): Promise<Added> {
  const subnets = readSubnets(form)
  return db.transaction(async () => {
    await lockAddresses(db)
    const name = await poolName(db, poolId)
    const { length: created } = await insert(db, poolId, subnets, null)
    await refuseOverlap(db, poolId, 'address')
    const summary = `Added ${counted(created, `/${subnets.cidr} subnet`)} to ${name}`
    await record(db, author, { event: 'address.create', summary, changed: ['address'] })
    return { created, skipped: subnets.asked - created }
  })
}

function insert(
  db: Database,
  poolId: number,
  { usable, cidr, gateway }: NewAddresses,
  mac: string | null,
): Promise<number[]> {
  const entries = sql`
    select address::inet, ${cidr}::int as cidr, ${spelledOut(gateway)}::inet as gateway,
      ${mac}::macaddr as mac, null as note
    from string_to_table(${usable.map(spelledOut).join()}, ',') as address`
  return insertEntries(db, poolId, entries)
}
