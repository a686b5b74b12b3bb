/** How a list's state is spelt in the address: `?q=web&sort=-name&page=2&node_id=3`. */

const LAST_PAGE = 1_000_000

export type ListQuery<Filter extends string = never> = {
  page?: number
  sort?: string
  'filter[*]'?: string
} & { [Name in Filter as `filter[${Name}]`]?: string }

export interface ListValues<Filter extends string> {
  search: string
  sort: string | undefined
  page: number
  filters: Partial<Record<Filter, string>>
  /** For the endpoint. Defaults are left out, so a plain list shares its preloaded reply. */
  query: ListQuery<Filter>
}

export function readList<Filter extends string>(
  params: URLSearchParams,
  filterNames: readonly Filter[] = [],
  defaultSort?: string,
): ListValues<Filter> {
  const search = params.get('q')?.trim() ?? ''
  const sort = params.get('sort') || defaultSort
  const page = Math.min(LAST_PAGE, Math.max(1, Math.trunc(Number(params.get('page'))) || 1))
  const filters: Partial<Record<Filter, string>> = {}
  const query: Record<string, string | number> = {}
  if (search) query['filter[*]'] = search
  if (sort) query.sort = sort
  if (page > 1) query.page = page
  for (const name of filterNames) {
    const value = params.get(name)
    if (value) query[`filter[${name}]`] = filters[name] = value
  }
  return { search, sort, page, filters, query: query as ListQuery<Filter> }
}
