import type { Address, addAddresses, ReplyOf } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict, counted, found, invalid } from '../../http/refusals.ts'
import { type Author, record } from '../activity/store.ts'
import { serverRow } from '../servers/store.ts'
import { type AddressRow, addressRow, presentAddresses } from './address-store.ts'
import { type AddressForm, readNewAddresses } from './new-addresses.ts'
import { refuseOverlap } from './overlap.ts'
import { lockAddresses, poolName } from './pool-store.ts'

interface AddressKey {
  pool: number
  address: number
}

export function addToPool(
  db: Database,
  author: Author,
  poolId: number,
  form: AddressForm,
): Promise<ReplyOf<typeof addAddresses>> {
  const { addresses, gateway, asked } = readNewAddresses(form)
  return db.transaction(async () => {
    await lockAddresses(db)
    const name = await poolName(db, poolId)
    const { rows } = await sql<{ created: number; id: number }>`
      with added as (
        insert into addresses (pool_id, address, prefix, gateway, mac_address)
        select ${poolId}::int, address::inet, ${form.cidr}::int, ${gateway}::inet, ${form.mac_address}::macaddr
        from unnest(${addresses}::text[]) as address
        on conflict do nothing
        returning id
      )
      select count(*) as created, min(id) as id from added
    `.execute(db.query)
    const { created = 0, id = 0 } = rows[0] ?? {}
    if (!form.is_bulk_action && created === 0) {
      throw invalid('address', `${name} already has this address, or a subnet that overlaps it.`)
    }
    await refuseOverlap(db, poolId, form.is_bulk_action ? 'starting_address' : 'address')

    const summary = `Added ${counted(created, 'address', 'addresses')} to ${name}`
    await record(db, author, { event: 'address.create', summary, changed: ['address'] })
    const entry = form.is_bulk_action ? {} : await addressByKey(db, { pool: poolId, address: id })
    return { data: { ...entry, created, skipped: asked - created } }
  })
}

export function setReservation(
  db: Database,
  author: Author,
  key: AddressKey,
  note: string | null,
): Promise<Address> {
  return db.transaction(async () => {
    const { id, address } = await unassignedAddress(db, key)
    await db.query
      .updateTable('addresses')
      .set({ reserved_note: note })
      .where('id', '=', id)
      .execute()
    const summary = `${note === null ? 'Freed' : 'Reserved'} the address ${address}`
    await record(db, author, { event: 'address.reserve', summary, changed: ['address'] })
    return addressByKey(db, key)
  })
}

export function removeAddress(db: Database, author: Author, key: AddressKey): Promise<void> {
  return db.transaction(async () => {
    const { id, address } = await unassignedAddress(db, key)
    await db.query.deleteFrom('addresses').where('id', '=', id).execute()
    const summary = `Deleted the address ${address}`
    await record(db, author, { event: 'address.delete', summary, changed: ['address'] })
  })
}

async function unassignedAddress(db: Database, key: AddressKey): Promise<AddressRow> {
  await lockAddresses(db)
  const row = await addressRow(db, key)
  if (row.releasing_from !== null)
    throw conflict('in_use', `${row.address} is still being released.`)
  if (row.server_id === null) return row
  const server = await serverRow(db, row.server_id)
  throw conflict('in_use', `${row.address} is assigned to ${server.name}.`)
}

async function addressByKey(db: Database, key: AddressKey): Promise<Address> {
  const [address] = await presentAddresses(db, [await addressRow(db, key)])
  return found(address, 'address')
}
