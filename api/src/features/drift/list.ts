import type { Difference, DriftFinding, listFindings, Page, Parsed } from '@berth/contracts'
import { type SelectQueryBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'
import type { FindingRow } from './findings.ts'

/** The gravest first. One that leaves a server unusable cannot be dismissed. */
const ACTIONS: Record<Difference['kind'], DriftFinding['actions']> = {
  foreign: [],
  missing: [],
  elsewhere: [],
  moved: [],
  started: ['correct', 'dismiss'],
  settings: ['correct', 'dismiss'],
  copy: ['dismiss'],
  stray: ['dismiss'],
  overfull: ['dismiss'],
  disk: ['keep_disk', 'dismiss'],
}

type Described = FindingRow & Pick<DriftFinding, 'node' | 'server' | 'simulated'>

export async function findingsPage(
  db: Database,
  call: ListCall<Parsed<typeof listFindings, 'query'>>,
): Promise<Page<DriftFinding>> {
  const { query } = call
  const [text, server] = [query['filter[*]'], query['filter[server]']?.toLowerCase()]
  let rows = described(db)
  if (text)
    rows = rows.where(contains(text, sql`${NODE} ->> 'name'`, sql`${SERVER} ->> 'name'`, 'vmid'))
  if (query['filter[node_id]']) rows = rows.where('node_id', '=', query['filter[node_id]'])
  if (query['filter[dismissed]'] !== null) {
    rows = rows.where('dismissed_by', query['filter[dismissed]'] ? 'is not' : 'is', null)
  }
  if (server) {
    rows = rows.where(sql<boolean>`exists (
      select from servers where id = server_id and ${server} in (uuid::text, uuid_short))`)
  }
  const page = await paginate(db, rows, call, {
    columns: { since: sql.ref('since') },
    fallback: '-since',
    tieBreak: 'id',
    first: query.sort === null ? sql`-array_position(${Object.keys(ACTIONS)}::text[], kind)` : null,
  })
  return mapPage(page, present)
}

export async function findingById(db: Database, id: number): Promise<DriftFinding> {
  return present(found(await described(db).where('id', '=', id).executeTakeFirst(), 'finding'))
}

const NODE = sql<DriftFinding['node']>`(
  select jsonb_build_object('id', id, 'name', name) from nodes where id = findings.node_id)`
const SERVER = sql<DriftFinding['server']>`(
  select jsonb_build_object('id', uuid, 'name', name) from servers where id = findings.server_id)`
const SIMULATED = sql<boolean>`(select simulated from nodes where id = findings.node_id)`

function described(db: Database): SelectQueryBuilder<Tables, 'findings', Described> {
  return db.query
    .selectFrom('findings')
    .selectAll()
    .select([NODE.as('node'), SERVER.as('server'), SIMULATED.as('simulated')])
}

function present({ details, since, ...row }: Described): DriftFinding {
  const actions = ACTIONS[row.kind].filter((action) => action !== 'dismiss' || !row.dismissed_by)
  return { ...row, ...details, since: since.toISOString(), actions }
}
