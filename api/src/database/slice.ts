/** Reads one stretch of an ordered query, and how many rows it has in all. */

import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Database } from './database.ts'

/** Up to here, a filter's matches are found once and sorted. */
export const MOST_SORTED = 20_000

export interface SortKey {
  by: Expression<unknown>
  isDescending: boolean
}

export interface Stretch {
  /** The last is a unique column. */
  keys: [...SortKey[], SortKey]
  offset: number
  limit: number
  /** Spares counting the rows. An index must then give them in their order. */
  total: Expression<number> | null
}

export interface Slice<Row> {
  rows: Row[]
  total: number
}

export async function slice<Db, From extends keyof Db, Row>(
  db: Database,
  query: SelectQueryBuilder<Db, From, Row>,
  stretch: Stretch,
): Promise<Slice<Row>> {
  const isFiltered = stretch.total === null && query.toOperationNode().where !== undefined
  const ofFew = isFiltered ? await amongFew(db, query, stretch) : null
  return ofFew ?? fromNearerEnd(db, query, stretch)
}

/**
 * Null if there are too many. Given an order and a limit, the planner would walk that order's index
 * in hope of early matches, which for rare or old ones means the whole table.
 */
async function amongFew<Db, From extends keyof Db, Row>(
  db: Database,
  query: SelectQueryBuilder<Db, From, Row>,
  { keys, offset, limit }: Stretch,
): Promise<Slice<Row> | null> {
  const named = keys.map(({ by }, at) => sql`${by}`.as(`key${at}`))
  const order = keys.map(({ isDescending }, at) =>
    sql.raw(`key${at} ${isDescending ? 'desc' : 'asc'}`),
  )
  const { rows } = await sql<{ total: number; ids: unknown[] }>`
    with matches as materialized ${query
      .clearSelect()
      .select(named)
      .limit(MOST_SORTED + 1)}
    select (select count(*) from matches) as total, to_json(array(
      select ${sql.raw(`key${keys.length - 1}`)} from matches
      order by ${sql.join(order)} limit ${limit} offset ${offset})) as ids`.execute(db.query)
  const [{ total, ids } = { total: 0, ids: [] }] = rows
  if (total > MOST_SORTED) return null
  if (ids.length === 0) return { total, rows: [] }

  const chosen = query.where(sql<SqlBool>`${keys.at(-1)?.by} = any(${ids})`)
  return { total, rows: await ordered(chosen, keys).execute() }
}

/** An offset reads every row that it skips, so the later half is read backwards. */
async function fromNearerEnd<Db, From extends keyof Db, Row>(
  db: Database,
  query: SelectQueryBuilder<Db, From, Row>,
  { keys, offset, limit, total: known }: Stretch,
): Promise<Slice<Row>> {
  const all = query.clearSelect().select(sql`1`.as('one'))
  const count = sql<number>`${known ?? sql`(select count(*) from ${all} as matches)`}`
  const { total } = await db.query.selectNoFrom(count.as('total')).executeTakeFirstOrThrow()
  if (offset >= total) return { total, rows: [] }

  const following = Math.max(0, total - offset - limit)
  if (following < offset) {
    const reversed = keys.map((key) => ({ ...key, isDescending: !key.isDescending }))
    const rows = (await ordered(query, reversed)
      .select(count.as('recount'))
      .limit(Math.min(limit, total - offset))
      .offset(following)
      .execute()) as (Row & { recount: number })[]
    // If rows came or went since the count, these are not the ones that were asked for.
    if (rows[0]?.recount === total) return { total, rows: rows.reverse() }
  }
  return { total, rows: await ordered(query, keys).limit(limit).offset(offset).execute() }
}

function ordered<Db, From extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, From, Row>,
  keys: SortKey[],
): SelectQueryBuilder<Db, From, Row> {
  return keys.reduce((rows, key) => rows.orderBy(key.by, key.isDescending ? 'desc' : 'asc'), query)
}
