import type {
  Address,
  AddressEntry,
  AddressState,
  listPoolAddresses,
  Page,
  Parsed,
} from '@berth/contracts'
import { type Expression, type Selectable, type SqlBool, sql } from 'kysely'
import { compiledOnce } from '../../database/compiled.ts'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import type { AddressTable } from '../../database/tables/addresses.ts'
import { filtersOnlyBy, type ListCall, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'
import { LIMITS } from '../../limits.ts'
import { isWithin, matchesSearch } from './search.ts'
import { HAS_MAC_IN_USE } from './shared-mac.ts'

export type AddressRow = Selectable<AddressTable>

export interface AddressKey {
  pool: number
  address: number
}

export const IS_FREE = sql<SqlBool>`(server_id is null and reserved_note is null and releasing_from is null)`

export const IN_STATE: Record<AddressState, Expression<SqlBool>> = {
  free: IS_FREE,
  assigned: sql<SqlBool>`server_id is not null`,
  reserved: sql<SqlBool>`reserved_note is not null`,
  releasing: sql<SqlBool>`releasing_from is not null`,
}

const IS_ASSIGNED_OR_ON_OFFER = sql<SqlBool>`(
  server_id is not null or (${IS_FREE} and not ${HAS_MAC_IN_USE}))`

/** As a comparison, which an index can answer: all of IPv4 sorts before IPv6. */
export function ofFamily(family: AddressEntry['type']): Expression<SqlBool> {
  return family === 'ipv4' ? sql<SqlBool>`address < '::/0'` : sql<SqlBool>`address >= '::/0'`
}

export function inPoolsOf(nodeId: number): Expression<SqlBool> {
  return sql<SqlBool>`pool_id in (
    select pool_id from address_pool_nodes where address_pool_nodes.node_id = ${nodeId})`
}

export async function addressRow(db: Database, key: AddressKey): Promise<AddressRow> {
  const row = await db.query
    .selectFrom('addresses')
    .selectAll()
    .where((is) => is.and({ pool_id: key.pool, id: key.address }))
    .executeTakeFirst()
  return found(row, 'address')
}

export async function addressByKey(db: Database, key: AddressKey): Promise<Address> {
  const [address] = await presentAddresses(db, [await addressRow(db, key)], { withServer: true })
  return found(address, 'address')
}

const rowsOfServers = compiledOnce((db, serverIds: number[]) =>
  db.query
    .selectFrom('addresses')
    .selectAll()
    .where('server_id', '=', sql<number>`any(${serverIds})`)
    .orderBy('position'),
)

/** Each server's in their order, primary first. */
export async function addressesOf(db: Database, serverIds: number[]): Promise<AddressEntry[]> {
  return (await rowsOfServers(db, serverIds)).map(presentEntry)
}

/** `forOrders` is for callers that take any row without a server, and may read only one page. */
export async function addressesPage(
  db: Database,
  call: ListCall<Parsed<typeof listPoolAddresses, 'query'>>,
  scope: { pool?: number; node?: number; forOrders?: boolean },
): Promise<Page<Address>> {
  const { query } = call
  let rows = db.query.selectFrom('addresses').selectAll()
  if (scope.pool) rows = rows.where('pool_id', '=', scope.pool)
  if (scope.node) rows = rows.where(inPoolsOf(scope.node))
  if (scope.forOrders) rows = rows.where(IS_ASSIGNED_OR_ON_OFFER)
  if (query['filter[*]']) rows = rows.where(matchesSearch(query['filter[*]']))
  if (query['filter[address]']) rows = rows.where(matchesSearch(query['filter[address]']))
  if (query['filter[type]']) rows = rows.where(ofFamily(query['filter[type]']))
  if (query['filter[state]']) rows = rows.where(IN_STATE[query['filter[state]']])
  if (query['filter[within]']) rows = rows.where(isWithin(query['filter[within]']))
  if (query['filter[available_to]']) {
    const id = query['filter[available_to]']
    rows = rows.where(sql<SqlBool>`(${IS_FREE} or ${id} in (server_id, releasing_from))`)
  }
  if (query['filter[server_id]'] !== undefined) {
    rows = rows.where('server_id', 'is not distinct from', query['filter[server_id]'])
  }
  // In place of the default order, whose tie-break still puts the newest first.
  const freeFirst = scope.forOrders && query.sort === null
  const isCounted =
    !scope.node && filtersOnlyBy(query, 'state') && query['filter[server_id]'] === undefined
  const page = await paginate(db, rows, call, {
    columns: {
      address: sql.ref('address'),
      id: freeFirst ? sql`server_id is null` : sql.ref('id'),
    },
    fallback: scope.node ? '-id' : 'address',
    tieBreak: 'id',
    largestPage: LIMITS['address-page'],
    total: isCounted
      ? rowCount('addresses', { owner: scope.pool, label: query['filter[state]'] })
      : null,
  })
  const withServer = query.include === 'server'
  return { ...page, data: await presentAddresses(db, page.data, { withServer }) }
}

export async function presentAddresses(
  db: Database,
  rows: AddressRow[],
  { withServer = false } = {},
): Promise<Address[]> {
  const poolIds = [...new Set(rows.map((row) => row.pool_id))]
  const serverIds = withServer
    ? rows.flatMap((row) => row.server_id ?? row.releasing_from ?? [])
    : []
  const pools = await db.query
    .selectFrom('address_pools')
    .select(['id', 'name'])
    .where('id', '=', sql<number>`any(${poolIds})`)
    .execute()
  const servers = await db.query
    .selectFrom('servers')
    .selectAll()
    .where('id', '=', sql<number>`any(${serverIds})`)
    .execute()
  const serversById = new Map(servers.map((server) => [server.id, server]))
  return rows.map((row) => {
    const server = serversById.get(row.server_id ?? 0)
    const former = serversById.get(row.releasing_from ?? 0)
    return {
      ...presentEntry(row),
      address_pool_name: pools.find(({ id }) => id === row.pool_id)?.name ?? '',
      state: stateOf(row),
      reserved_note: row.reserved_note,
      ...(server && { server: { data: server } }),
      ...(former && { former_server: { data: former } }),
    }
  })
}

function stateOf(row: AddressRow): AddressState {
  if (row.server_id !== null) return 'assigned'
  if (row.releasing_from !== null) return 'releasing'
  return row.reserved_note === null ? 'free' : 'reserved'
}

function presentEntry(row: AddressRow): AddressEntry {
  return {
    id: row.id,
    address_pool_id: row.pool_id,
    server_id: row.server_id,
    type: row.address.includes(':') ? 'ipv6' : 'ipv4',
    address: row.address,
    cidr: row.prefix,
    gateway: row.gateway,
    mac_address: row.mac_address,
  }
}
