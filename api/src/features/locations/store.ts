import type { listLocations, Location, Page, Parsed } from '@berth/contracts'
import { type SelectQueryBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { alphabetical, contains, type ListCall, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'

const NODES_COUNT = sql<number>`(select count(*) from nodes where location_id = locations.id)`
const SERVERS_COUNT = sql<number>`(
  select count(*) from servers join nodes on nodes.id = node_id where location_id = locations.id)`

export async function locationById(db: Database, id: number): Promise<Location> {
  return found(await locations(db).where('id', '=', id).executeTakeFirst(), 'location')
}

export function locationsPage(
  db: Database,
  call: ListCall<Parsed<typeof listLocations, 'query'>>,
): Promise<Page<Location>> {
  const { 'filter[*]': search, 'filter[short_code]': code } = call.query
  let rows = locations(db)
  if (search) rows = rows.where(contains(search, 'short_code', 'description'))
  if (code) rows = rows.where(contains(code, 'short_code'))
  return paginate(db, rows, call, {
    columns: {
      short_code: alphabetical('short_code'),
      nodes_count: NODES_COUNT,
      servers_count: SERVERS_COUNT,
    },
    fallback: 'short_code',
    tieBreak: 'id',
  })
}

function locations(db: Database): SelectQueryBuilder<Tables, 'locations', Location> {
  return db.query
    .selectFrom('locations')
    .selectAll()
    .select([NODES_COUNT.as('nodes_count'), SERVERS_COUNT.as('servers_count')])
}
