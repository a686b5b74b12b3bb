import type { Coterm, listCoterms, Page, Parsed } from '@berth/contracts'
import { type Selectable, type SelectQueryBuilder, sql } from 'kysely'
import type { CotermTable } from '../../database/tables/consoles.ts'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { alphabetical, contains, type ListCall, mapPage, paginate } from '../../http/list.ts'
import { found } from '../../http/refusals.ts'

export type CotermRow = Selectable<CotermTable>

type DescribedCoterm = CotermRow & { node_ids: number[] }

export function coterms(db: Database): SelectQueryBuilder<Tables, 'coterms', CotermRow> {
  return db.query.selectFrom('coterms').selectAll()
}

export function cotermOfNode(db: Database, nodeId: number): Promise<CotermRow | undefined> {
  const ofNode = db.query.selectFrom('nodes').select('coterm_id').where('id', '=', nodeId)
  return coterms(db).where('id', '=', ofNode).executeTakeFirst()
}

/** Holds the coterm until the transaction ends, which also keeps nodes from being attached to it. */
export async function lockCoterm(db: Database, id: number): Promise<CotermRow> {
  return found(await coterms(db).where('id', '=', id).forUpdate().executeTakeFirst(), 'coterm')
}

/** Nodes can still be attached meanwhile. Their edits lock the node first, and would deadlock. */
export async function lockCotermForEdit(db: Database, id: number): Promise<CotermRow> {
  const coterm = coterms(db).where('id', '=', id).forNoKeyUpdate()
  return found(await coterm.executeTakeFirst(), 'coterm')
}

export async function cotermById(db: Database, id: number): Promise<Coterm> {
  return present(found(await described(db).where('id', '=', id).executeTakeFirst(), 'coterm'))
}

export async function cotermsPage(
  db: Database,
  call: ListCall<Parsed<typeof listCoterms, 'query'>>,
): Promise<Page<Coterm>> {
  const { 'filter[*]': search, 'filter[name]': name } = call.query
  let rows = described(db)
  if (search) rows = rows.where(contains(search, 'name', 'fqdn'))
  if (name) rows = rows.where(contains(name, 'name'))
  const page = await paginate(db, rows, call, {
    columns: {
      name: alphabetical('name'),
      fqdn: sql.ref('fqdn'),
      nodes_count: sql`(select count(*) from nodes where coterm_id = coterms.id)`,
    },
    fallback: 'name',
    tieBreak: 'id',
  })
  return mapPage(page, present)
}

function described(db: Database): SelectQueryBuilder<Tables, 'coterms', DescribedCoterm> {
  const nodeIds = sql<
    number[]
  >`array(select id from nodes where coterm_id = coterms.id order by id)`
  return coterms(db).select(nodeIds.as('node_ids'))
}

function present({ sealed_token: _, last_seen_at, ...coterm }: DescribedCoterm): Coterm {
  return {
    ...coterm,
    nodes_count: coterm.node_ids.length,
    last_seen_at: last_seen_at?.toISOString() ?? null,
  }
}
