import { type ListValues, readList } from '@berth/contracts'
import { useSearchParams } from 'react-router'
import { changeList, nextSort } from './list-params.ts'

/** What a table needs of its list, whatever the filters. */
export interface ListControls extends Pick<ListValues<never>, 'search' | 'sort' | 'page'> {
  /** Whether a search or a filter is hiding rows. */
  narrowed: boolean
  setSearch: (text: string) => void
  toggleSort: (column: string) => void
  setPage: (page: number, options?: { replace: boolean }) => void
  clear: () => void
}

export interface ListState<Filter extends string = never> extends ListValues<Filter>, ListControls {
  setFilter: (name: Filter, value: string | undefined) => void
}

export interface ListOptions<Filter extends string> {
  /** `node_id` is `?node_id=` in the address and `filter[node_id]` in the query. */
  filters?: readonly Filter[]
  /** The order to ask for until the user picks one. Without it, the endpoint's own. */
  sort?: string
}

/** Keeps a list's search, sort, page and filters in the address. */
export function useListState<const Filter extends string = never>(
  options: ListOptions<Filter> = {},
): ListState<Filter> {
  const [params, setParams] = useSearchParams()
  const values = readList(params, options.filters, options.sort)

  function change(changes: Record<string, string | undefined>, replace = true): void {
    setParams(changeList(params, changes), { replace, preventScrollReset: replace })
  }

  return {
    ...values,
    narrowed: values.search !== '' || Object.keys(values.filters).length > 0,
    setSearch: (text) => change({ q: text.trim() }),
    setFilter: (name, value) => change({ [name]: value }),
    setPage: (page, how) => change({ page: page > 1 ? `${page}` : '' }, how?.replace ?? false),
    toggleSort(column) {
      const descendingByDefault = values.sort === options.sort && values.sort === `-${column}`
      change({ sort: descendingByDefault ? column : nextSort(values.sort, column) })
    },
    clear() {
      const names = ['q', 'sort', ...(options.filters ?? [])]
      change(Object.fromEntries(names.map((name) => [name, ''])))
    },
  }
}
