import type { listOperations, Page, Parsed } from '@berth/contracts'
import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import { filtersOnlyBy, type ListCall, paginate } from '../../http/list.ts'
import { matchesSearch, withId } from '../servers/store.ts'
import {
  type DescribedOperation,
  describedOperations,
  HAS_FAILED,
  IS_RUNNING,
  LEFT_A_FAILED_STATUS,
} from './store.ts'

type Filters = Parsed<typeof listOperations, 'query'>

/** Only the page's own are described, which takes several look-ups for each. */
export async function operationsPage(
  db: Database,
  call: ListCall<Filters>,
): Promise<Page<DescribedOperation>> {
  const { query } = call
  const { 'filter[*]': text, 'filter[kind]': kind, 'filter[state]': state } = query
  const { 'filter[node_id]': nodeId, 'filter[server]': server } = query
  const servers = db.query.selectFrom('servers').select('id')
  let rows = db.query.selectFrom('operations').select('id').where(isInState(state))
  if (kind) rows = rows.where('kind', '=', kind)
  if (nodeId) rows = rows.where('server_id', 'in', servers.where('node_id', '=', nodeId))
  if (server) rows = rows.where('server_id', 'in', servers.where(withId(server)))
  if (text) rows = rows.where('server_id', 'in', servers.where(matchesSearch(text)))

  const page = await paginate(db, rows, call, {
    columns: { created_at: sql.ref('id') },
    fallback: '-created_at',
    tieBreak: 'id',
    first: query.sort === null ? IS_RUNNING : null,
    total: state === 'all' && filtersOnlyBy(query, 'state') ? rowCount('operations') : null,
  })
  const ids = page.data.map(({ id }) => id)
  const data = await describedOperations(db)
    .where('operations.id', '=', sql<number>`any(${ids})`)
    .orderBy(sql`array_position(${ids}::bigint[], operations.id)`)
    .execute()
  return { ...page, data }
}

function isInState(state: Filters['filter[state]']): Expression<SqlBool> {
  if (state === null) return sql`(${IS_RUNNING} or ${HAS_FAILED} or ${LEFT_A_FAILED_STATUS})`
  if (state === 'all') return sql`true`
  return state === 'running' ? IS_RUNNING : sql`operations.state = ${state}`
}
