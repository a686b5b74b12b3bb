import type { Endpoint, Page, ReplyOf, RequestOf } from '@berth/contracts'
import { errorMessage, useApiQuery } from '@berth/sdk'
import type { SelectOption } from '@berth/ui/core'
import { useState } from 'react'

type RowOf<E extends Endpoint> = ReplyOf<E> extends Page<infer Row> ? Row : never

/** The props of a select that searches through the API. */
export interface Choices<Value = number> {
  options: SelectOption<Value>[]
  loading: boolean
  more: number
  emptyMessage: string | undefined
  onSearch: (text: string) => void
}

interface Search<E extends Endpoint, Value> {
  request: (text: string) => RequestOf<E>
  toOption: (row: RowOf<E>) => SelectOption<Value>
  /** Offered too until a search starts, since they may lie beyond the first page. */
  chosen?: readonly (SelectOption<Value> | undefined)[]
}

/** Offers one page of a list. Nothing is fetched until the select is about to open. */
export function useChoices<E extends Endpoint, Value>(
  endpoint: E,
  { request, toOption, chosen = [] }: Search<E, Value>,
): { choices: Choices<Value>; rows: RowOf<E>[] } {
  const [text, onSearch] = useState<string>()
  const query = useApiQuery(endpoint, request(text ?? ''), {
    enabled: text !== undefined,
    placeholderData: (previous) => previous,
  })
  const page = query.data as Page<RowOf<E>> | undefined
  const rows = page?.data ?? []
  const more = (page?.meta.pagination.total ?? 0) - rows.length

  const found = new Map(rows.map(toOption).map((option) => [option.value, option]))
  const first = chosen
    .filter((option) => option !== undefined)
    .filter(({ value }) => !text && (more > 0 || !found.has(value)))
  const options = new Map([...first.map((option) => [option.value, option] as const), ...found])
  return {
    rows,
    choices: {
      options: [...options.values()],
      loading: query.isPending || query.isPlaceholderData,
      more: more - (options.size - found.size),
      emptyMessage: query.error ? errorMessage(query.error) : undefined,
      onSearch,
    },
  }
}
