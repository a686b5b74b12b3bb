import { DEFAULT_PAGE_SIZE, type Page } from '@berth/contracts'
import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Database } from '../database/database.ts'
import { LIMITS } from '../limits.ts'

interface ListQuery<Column extends string> {
  page: number | null
  per_page: number | null
  sort: Column | `-${Column}` | null
}

/** A list endpoint's call, as `paginate` needs it. */
export interface ListCall<Query> {
  query: Query
  request: { url: string }
}

interface Ordering<Column extends string> {
  /** The SQL behind each sortable column. */
  columns: Record<Column, Expression<unknown>>
  fallback: NoInfer<Column | `-${Column}`>
  /** A unique column, so that equal rows keep their page. */
  tieBreak: string
  largestPage?: number
}

export async function paginate<Db, From extends keyof Db, Row, Column extends string>(
  db: Database,
  rows: SelectQueryBuilder<Db, From, Row>,
  { query, request }: ListCall<ListQuery<NoInfer<Column>>>,
  ordering: Ordering<Column>,
): Promise<Page<Row>> {
  const perPage = Math.min(query.per_page ?? DEFAULT_PAGE_SIZE, ordering.largestPage ?? LIMITS.page)
  const page = query.page ?? 1
  const sort = query.sort ?? ordering.fallback
  const direction = sort.startsWith('-') ? 'desc' : 'asc'
  const column = ordering.columns[sort.replace(/^-/, '') as Column]

  const counting = sql<{ total: number }>`
    select count(*) as total from ${rows.clearSelect().select(sql`1`.as('one'))} as matches`
  const total = (await counting.execute(db.query)).rows[0]?.total ?? 0
  const data = await rows
    .orderBy(column, direction)
    .orderBy(sql.ref(ordering.tieBreak), direction)
    .limit(perPage)
    .offset((page - 1) * perPage)
    .execute()

  const totalPages = Math.max(1, Math.ceil(total / perPage))
  const links = {
    ...(page > 1 && { previous: linkToPage(request.url, Math.min(page - 1, totalPages)) }),
    ...(page < totalPages && { next: linkToPage(request.url, page + 1) }),
  }
  const pagination = {
    total,
    count: data.length,
    per_page: perPage,
    current_page: page,
    total_pages: totalPages,
    links,
  }
  return { data, meta: { pagination } }
}

export function mapPage<Row, Item>(page: Page<Row>, present: (row: Row) => Item): Page<Item> {
  return { ...page, data: page.data.map(present) }
}

/** Whether any column holds the text, in any case. */
export function contains(
  text: string,
  ...columns: (string | Expression<unknown>)[]
): Expression<SqlBool> {
  // Letters beyond ASCII are spelled in both cases, since a database in the C locale folds no others.
  const pattern = text
    .replace(/[\\^$.|?*+()[\]{}]/g, '\\$&')
    .replace(/\P{ASCII}/gu, (char) => `(?:${char}|${char.toLowerCase()}|${char.toUpperCase()})`)
  const tests = columns.map((column) => {
    const value = typeof column === 'string' ? sql.ref(column) : column
    return sql`${value}::text ~* ${pattern}`
  })
  return sql<SqlBool>`(${sql.join(tests, sql` or `)})`
}

/** For sorting text so that "alpha" does not follow "Zulu". */
export function alphabetical(column: string): Expression<string> {
  return sql<string>`lower(${sql.ref(column)})`
}

function linkToPage(url: string, page: number): string {
  const { pathname, searchParams } = new URL(url, 'http://panel')
  searchParams.set('page', String(page))
  return `${pathname}?${searchParams.toString()}`
}
