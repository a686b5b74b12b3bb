import type { Address } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'
import { type Author, record } from '../activity/store.ts'
import { serverRow } from '../servers/store.ts'
import { type AddressKey, type AddressRow, addressByKey, addressRow } from './address-store.ts'
import { lockAddresses } from './pool-store.ts'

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
