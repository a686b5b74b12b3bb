import type { Address, AddressEntry, listPoolAddresses, Page, Parsed } from '@berth/contracts'
import { BITS, formatIp, parseIp } from '@berth/contracts/ip'
import { type Expression, type Selectable, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { AddressTable } from '../../database/tables.ts'
import { contains, type ListCall, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'

export type AddressRow = Selectable<AddressTable>

const LARGEST_PAGE = 1000

export const IS_FREE = sql<SqlBool>`(server_id is null and reserved_note is null and releasing_from is null)`

const STATES = {
  free: IS_FREE,
  assigned: sql<SqlBool>`server_id is not null`,
  reserved: sql<SqlBool>`reserved_note is not null`,
}

export function ofFamily(family: AddressEntry['type']): Expression<SqlBool> {
  return sql<SqlBool>`family(address) = ${sql.lit(family === 'ipv4' ? 4 : 6)}`
}

export function inPoolsOf(nodeId: number): Expression<SqlBool> {
  return sql<SqlBool>`pool_id in (
    select pool_id from address_pool_nodes where address_pool_nodes.node_id = ${nodeId})`
}

export async function addressRow(
  db: Database,
  key: { pool: number; address: number },
): Promise<AddressRow> {
  const row = await db.query
    .selectFrom('addresses')
    .selectAll()
    .where((is) => is.and({ pool_id: key.pool, id: key.address }))
    .executeTakeFirst()
  return found(row, 'address')
}

/** Each server's in their order, primary first. */
export async function addressesOf(db: Database, serverIds: number[]): Promise<AddressEntry[]> {
  const rows = await db.query
    .selectFrom('addresses')
    .selectAll()
    .where('server_id', '=', sql<number>`any(${serverIds})`)
    .orderBy('position')
    .execute()
  return rows.map(presentEntry)
}

export async function addressesPage(
  db: Database,
  call: ListCall<Parsed<typeof listPoolAddresses, 'query'>>,
  scope: { pool: number } | { node: number },
): Promise<Page<Address>> {
  const { query } = call
  let rows = db.query
    .selectFrom('addresses')
    .selectAll()
    .where('pool' in scope ? sql<SqlBool>`pool_id = ${scope.pool}` : inPoolsOf(scope.node))
  if (query['filter[*]']) rows = rows.where(matchesSearch(query['filter[*]']))
  if (query['filter[address]']) rows = rows.where(matchesSearch(query['filter[address]']))
  if (query['filter[type]']) rows = rows.where(ofFamily(query['filter[type]']))
  if (query['filter[state]']) rows = rows.where(STATES[query['filter[state]']])
  if (query['filter[server_id]'] !== undefined) {
    rows = rows.where('server_id', 'is not distinct from', query['filter[server_id]'])
  }
  const page = await paginate(db, rows, call, {
    columns: { address: sql.ref('address'), id: sql.ref('id') },
    fallback: 'pool' in scope ? 'address' : '-id',
    tieBreak: 'id',
    largestPage: LARGEST_PAGE,
  })
  const withServer = query.include === 'server'
  return { ...page, data: await presentAddresses(db, page.data, { withServer }) }
}

export async function presentAddresses(
  db: Database,
  rows: AddressRow[],
  { withServer = false } = {},
): Promise<Address[]> {
  const poolIds = rows.map((row) => row.pool_id)
  const serverIds = withServer ? rows.flatMap((row) => row.server_id ?? []) : []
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
  return rows.map((row) => {
    const server = servers.find(({ id }) => id === row.server_id)
    return {
      ...presentEntry(row),
      address_pool_name: pools.find(({ id }) => id === row.pool_id)?.name ?? '',
      reserved_note: row.reserved_note,
      ...(server && { server: { data: server } }),
    }
  })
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

/** An address or a subnet matches by value; anything else as text. */
function matchesSearch(text: string): Expression<SqlBool> {
  const [, address = '', typedPrefix] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? []
  const ip = parseIp(address)
  const prefix = ip ? Number(typedPrefix ?? BITS[ip.family]) : 0
  if (ip && prefix <= BITS[ip.family]) {
    return sql<SqlBool>`span && ${`${formatIp(ip)}/${prefix}`}::inet`
  }
  return sql<SqlBool>`(
    ${contains(text, sql`host(address)`, 'mac_address', 'reserved_note')}
    or server_id in (select id from servers where ${contains(text, 'name', 'hostname')}))`
}
