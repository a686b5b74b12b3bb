import { isDeepStrictEqual } from 'node:util'
import type { Address, Parsed, updateAddress } from '@berth/contracts'
import { formatIp, parseIp } from '@berth/contracts/ip'
import { type SqlBool, sql } from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { type Author, record } from '../activity/store.ts'
import type { ServerRow } from '../servers/store.ts'
import {
  type AddressKey,
  type AddressRow,
  addressByKey,
  addressesOf,
  addressRow,
} from './address-store.ts'
import { giveAddresses, lockHolders, lockTaker } from './holders.ts'
import { readSingle } from './new-addresses.ts'
import { overlapInPool, refuseOverlap } from './overlap.ts'
import { poolName } from './pool-store.ts'
import { readdress } from './readdress.ts'
import { replaceAddresses } from './replace-addresses.ts'
import { sharesMacWithAnother } from './shared-mac.ts'

type Changes = Parsed<typeof updateAddress, 'body'>
type Values = Pick<AddressRow, 'address' | 'prefix' | 'gateway' | 'mac_address'>

export function changeAddress(
  db: Database,
  author: Author,
  key: AddressKey,
  changes: Changes,
): Promise<Address> {
  return db.transaction(async () => {
    const [holder] = await lockHolders(
      db,
      sql<SqlBool>`addresses.id = ${key.address}`,
      changes.server_id,
    )
    const taker = changes.server_id ? await lockTaker(db, changes.server_id) : null
    const row = await addressRow(db, key)
    if (holder && taker && taker.id !== holder.id) {
      throw conflict('in_use', `${row.address} is assigned to ${holder.name}. Release it first.`)
    }

    const values = changedValues(row, changes)
    if (values) await edit(db, author, row, values, holder)
    if (taker && !holder) await giveAddresses(db, author, taker, key.pool, [row.id])
    if (holder && changes.server_id === null)
      await release(db, author, { ...row, ...values }, holder)
    return addressByKey(db, key)
  })
}

/** Null if nothing differs. */
function changedValues(row: AddressRow, changes: Changes): Values | null {
  const {
    address = row.address,
    cidr = row.prefix,
    gateway = row.gateway,
    mac_address = row.mac_address,
  } = changes
  const isSame = (typed: string, stored: string): boolean =>
    isDeepStrictEqual(parseIp(typed), parseIp(stored))
  const samePlace = isSame(address, row.address) && isSame(gateway, row.gateway)
  if (samePlace && cidr === row.prefix && mac_address === row.mac_address) return null
  const entry = readSingle({ type: changes.type, address, cidr, gateway })
  return {
    address: formatIp(entry.ip),
    prefix: cidr,
    gateway: formatIp(entry.gateway),
    mac_address,
  }
}

async function edit(
  db: Database,
  author: Author,
  row: AddressRow,
  values: Values,
  holder: ServerRow | undefined,
): Promise<void> {
  if (row.releasing_from !== null) {
    throw conflict('in_use', `${row.address} is still being released.`)
  }
  const name = await poolName(db, row.pool_id)
  const overlap = (): Error => overlapInPool(name)
  await readdress(db, holder ? [holder] : [], async () => {
    await db.query
      .updateTable('addresses')
      .set(values)
      .where('id', '=', row.id)
      .execute()
      .catch(
        onViolation({
          addresses_pool_id_address_key: overlap,
          addresses_span_int4range_excl: overlap,
        }),
      )
    await refuseOverlap(db, row.pool_id, 'address')
    if (!holder) return
    await refuseSecondMac(db, holder)
    if (values.mac_address !== row.mac_address) await refuseSharedMac(db, row, holder)
    await retire(db, row, holder)
  })
  const renamed = values.address === row.address ? '' : ` to ${values.address}`
  const summary = `Changed the address ${row.address}${renamed}`
  await record(db, author, { event: 'address.update', summary, server: holder })
}

async function refuseSecondMac(db: Database, server: ServerRow): Promise<void> {
  const macs = (await addressesOf(db, [server.id])).flatMap(({ mac_address }) => mac_address ?? [])
  if (new Set(macs).size <= 1) return
  throw invalid('mac_address', `Another address of ${server.name} has a different MAC.`)
}

async function refuseSharedMac(db: Database, { id }: AddressRow, server: ServerRow): Promise<void> {
  const edited = db.query.selectFrom('addresses').select('id').where('id', '=', id)
  if (!(await edited.where(sharesMacWithAnother(server.id)).executeTakeFirst())) return
  throw invalid('mac_address', 'An address of another server has this MAC.')
}

/** The VM can send from the old value until its filter is new, so that is held like a removed address. */
async function retire(db: Database, old: AddressRow, server: ServerRow): Promise<void> {
  const stillCovered = await db.query
    .selectFrom('addresses')
    .select('id')
    .where('id', '=', old.id)
    .where(sql<SqlBool>`span >>= ${old.span}::inet`)
    .executeTakeFirst()
  if (stillCovered) return

  const { pool_id, address, prefix, gateway, mac_address } = old
  const held = await db.query
    .insertInto('addresses')
    .values({
      pool_id,
      address,
      prefix,
      gateway,
      mac_address,
      releasing_from: server.id,
      is_retired: true,
    })
    .onConflict((clash) => clash.doNothing())
    .returning('id')
    .executeTakeFirst()
  if (held) return
  throw invalid('cidr', `A subnet cannot shrink while ${server.name} has it. Release it first.`)
}

async function release(
  db: Database,
  author: Author,
  { id, address }: AddressRow,
  server: ServerRow,
): Promise<void> {
  const held = await addressesOf(db, [server.id])
  const address_ids = held.map((entry) => entry.id).filter((other) => other !== id)
  await replaceAddresses(db, server, { address_ids }, () => 'server_id')
  const summary = `Released the address ${address}`
  await record(db, author, { event: 'address.release', summary, server })
}
