import { DEFAULT_PAGE_SIZE, type Page } from '@berth/contracts'
import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Database } from '../database/database.ts'
import { slice } from '../database/slice.ts'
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
  /** The SQL behind each sortable column, which cannot name what the query selects. */
  columns: Record<Column, Expression<unknown>>
  fallback: NoInfer<Column | `-${Column}`>
  /** A unique column, so that equal rows keep their page. */
  tieBreak: string
  /** Goes before the chosen order: true or the greatest comes first. */
  first?: Expression<unknown> | null
  largestPage?: number
  /** From `rowCount`, for a list that is too long to count. */
  total?: Expression<number> | null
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
  const isDescending = sort.startsWith('-')

  const { rows: data, total } = await slice(db, rows, {
    keys: [
      ...(ordering.first ? [{ by: ordering.first, isDescending: true }] : []),
      { by: ordering.columns[sort.replace(/^-/, '') as Column], isDescending },
      { by: sql.ref(ordering.tieBreak), isDescending },
    ],
    offset: (page - 1) * perPage,
    limit: perPage,
    total: ordering.total ?? null,
  })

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

/** Whether every other filter of the list is unset. */
export function filtersOnlyBy(query: object, ...names: string[]): boolean {
  const allowed = names.map((name) => `filter[${name}]`)
  return Object.entries(query).every(
    ([key, value]) =>
      !key.startsWith('filter[') || allowed.includes(key) || (value ?? null) === null,
  )
}

export function mapPage<Row, Item>(page: Page<Row>, present: (row: Row) => Item): Page<Item> {
  return { ...page, data: page.data.map(present) }
}

/**
 * Whether any column holds the text, in any case. Several are joined by a character that nobody
 * types, so that one trigram index serves them: it must list the same columns in the same order.
 */
export function contains(
  text: string,
  ...columns: (string | Expression<unknown>)[]
): Expression<SqlBool> {
  // Letters beyond ASCII are spelled in both cases, since a database in the C locale folds no others.
  const pattern = text
    .replace(/[\\^$.|?*+()[\]{}]/g, '\\$&')
    .replace(/\P{ASCII}/gu, (char) => `(?:${char}|${char.toLowerCase()}|${char.toUpperCase()})`)
  const texts = columns.map(
    (column) => sql`${typeof column === 'string' ? sql.ref(column) : column}::text`,
  )
  const parts = texts.length === 1 ? texts : texts.map((each) => sql`coalesce(${each}, '')`)
  return sql<SqlBool>`((${sql.join(parts, sql` || chr(31) || `)}) ~* ${pattern})`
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
