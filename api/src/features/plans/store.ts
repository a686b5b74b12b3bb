import type { listPlans, Page, Parsed, Plan } from '@berth/contracts'
import { type Selectable, type SelectQueryBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { rowCount } from '../../database/row-counts.ts'
import type { PlanTable } from '../../database/tables/plans.ts'
import type { Tables } from '../../database/tables/index.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found, invalid } from '../../http/refusals.ts'

export type PlanRow = Selectable<PlanTable>
type CountedPlan = PlanRow & { servers_count: number }

const SERVERS_COUNT = rowCount('servers', { owner: sql.ref('plans.id') })

export async function planById(db: Database, id: number): Promise<Plan> {
  return presentPlan(found(await plans(db).where('id', '=', id).executeTakeFirst(), 'plan'))
}

/** The plan that a request names by `plan_id`. */
export async function requestedPlan(db: Database, id: number): Promise<Plan> {
  const row = await plans(db).where('id', '=', id).executeTakeFirst()
  if (!row) throw invalid('plan_id', 'There is no such plan.')
  return presentPlan(row)
}

export async function allPlans(db: Database): Promise<Plan[]> {
  return (await plans(db).orderBy('memory').orderBy('id').execute()).map(presentPlan)
}

/** By server id, deleted plans too. */
export async function plansOf(
  db: Database,
  servers: readonly { id: number }[],
): Promise<Map<number, PlanRow>> {
  const rows = await db.query
    .selectFrom('servers')
    .innerJoin('plans', 'plans.id', 'servers.plan_id')
    .selectAll('plans')
    .select('servers.id as server_id')
    .where('servers.id', '=', sql<number>`any(${servers.map(({ id }) => id)})`)
    .execute()
  return new Map(rows.map((row) => [row.server_id, row]))
}

export async function plansPage(
  db: Database,
  call: ListCall<Parsed<typeof listPlans, 'query'>>,
): Promise<Page<Plan>> {
  const { 'filter[*]': search, 'filter[name]': name } = call.query
  let rows = plans(db)
  if (search) rows = rows.where(contains(search, 'name', 'description'))
  if (name) rows = rows.where(contains(name, 'name'))
  const page = await paginate(db, rows, call, {
    columns: {
      name: alphabetical('name'),
      cpu: sql.ref('cpu'),
      memory: sql.ref('memory'),
      disk: sql.ref('disk'),
      servers_count: SERVERS_COUNT,
    },
    fallback: 'memory',
    tieBreak: 'id',
  })
  return mapPage(page, presentPlan)
}

function plans(db: Database): SelectQueryBuilder<Tables, 'plans', CountedPlan> {
  return db.query
    .selectFrom('plans')
    .selectAll()
    .select(SERVERS_COUNT.as('servers_count'))
    .where('deleted_at', 'is', null)
}

function presentPlan(row: CountedPlan): Plan {
  const { id, name, description, servers_count, deleted_at: _, ...limits } = row
  return { id, name, description, limits, servers_count }
}
