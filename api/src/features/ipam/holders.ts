/** The servers behind a change that starts from an address or a pool. */

import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import { type Author, record } from '../activity/store.ts'
import { lockServer, type ServerRow, servers } from '../servers/store.ts'
import { addressesOf } from './address-store.ts'
import { lockAddresses, poolById } from './pool-store.ts'
import { replaceAddresses } from './replace-addresses.ts'

/**
 * Locks the servers that have these addresses, with any that is to take them, and then all
 * addresses: the order that every other change uses.
 */
export async function lockHolders(
  db: Database,
  which: Expression<SqlBool>,
  takerId: number | null = null,
): Promise<ServerRow[]> {
  const holds = sql<SqlBool>`id in (select server_id from addresses where server_id is not null and ${which})`
  const involved = servers(db).where(sql<SqlBool>`(${holds} or id = ${takerId})`)
  const locked = await involved.orderBy('id').forNoKeyUpdate().execute()
  await lockAddresses(db)
  const lockedIds = new Set(locked.map(({ id }) => id))
  const holders = await servers(db).where(holds).execute()
  if (holders.every(({ id }) => lockedIds.has(id))) return holders
  throw conflict('changed', 'A server was given one of these addresses just now. Please try again.')
}

/** The server that a request names by `server_id`. It must be locked before the addresses are. */
export async function lockTaker(db: Database, serverId: number): Promise<ServerRow> {
  const server = await lockServer(db, serverId)
  if (!server) throw invalid('server_id', 'There is no such server.')
  if (server.operation_status !== 'deleting') return server
  throw conflict('deleting', `${server.name} is being deleted.`)
}

/** They come after those that the server has, so its primary addresses stay. */
export async function giveAddresses(
  db: Database,
  author: Author,
  server: ServerRow,
  poolId: number,
  ids: number[],
): Promise<void> {
  const pool = await poolById(db, poolId)
  if (!pool.node_ids.includes(server.node_id)) {
    throw invalid('server_id', `The node of ${server.name} is not attached to ${pool.name}.`)
  }
  const held = await addressesOf(db, [server.id])
  const address_ids = [...held.map(({ id }) => id), ...ids]
  if (!(await replaceAddresses(db, server, { address_ids }, () => 'server_id'))) return

  const [first] = (await addressesOf(db, [server.id])).slice(held.length)
  const given =
    ids.length === 1 ? `the address ${first?.address}` : counted(ids.length, 'address', 'addresses')
  await record(db, author, { event: 'address.assign', summary: `Assigned ${given}`, server })
}
