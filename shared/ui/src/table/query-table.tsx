import type { Page } from '@berth/contracts'
import { errorMessage } from '@berth/sdk'
import { Alert, Button } from '@berth/ui/core'
import { Search } from 'lucide'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from '../feedback/empty-state.tsx'
import { Loading } from '../feedback/loading.tsx'
import {
  QueryFailure,
  type QueryResult,
  RetryButton,
  useFailure,
} from '../feedback/query-boundary.tsx'
import { Inline, Stack } from '../layout/arrange.tsx'
import { boxClass } from '../layout/box-class.ts'
import { Pager } from './pager.tsx'
import { SearchBox } from './search-box.tsx'
import { Table, type TableProps } from './table.tsx'
import type { ListControls } from './use-list-state.ts'

export interface QueryTableProps<Row> extends TableProps<Row> {
  query: QueryResult<Page<Row>>
  list: ListControls
  /** An `EmptyState`, for when there is nothing at all. */
  empty: ReactNode
  /** Names the search box; without it there is none. */
  searchLabel?: string
  filters?: ReactNode
}

export function QueryTable<Row>(props: QueryTableProps<Row>): ReactNode {
  const { list, searchLabel, filters } = props
  return (
    <Stack gap={12}>
      {(searchLabel || filters) && (
        <Inline>
          {searchLabel && (
            <SearchBox label={searchLabel} value={list.search} onChange={list.setSearch} />
          )}
          {filters}
        </Inline>
      )}
      <Results {...props} />
    </Stack>
  )
}

function Results<Row>({ query, list, empty, ...table }: QueryTableProps<Row>): ReactNode {
  const { t } = useTranslation('ui')
  const error = useFailure(query)
  const [previous, setPrevious] = useState(query.data)
  if (query.data && query.data !== previous) setPrevious(query.data)

  // After a stale link, or once the last row of the last page is deleted.
  const lastPage = Math.max(1, query.data?.meta.pagination.total_pages ?? Infinity)
  const pastTheEnd = list.page > lastPage
  const stepBack = useEffectEvent(() => list.setPage(lastPage, { replace: true }))
  useEffect(() => {
    if (pastTheEnd) stepBack()
  }, [pastTheEnd])

  const clear = (
    <Button size="small" onClick={list.clear}>
      {t('table.clear')}
    </Button>
  )
  const retry = <RetryButton query={query} />
  if (error && !query.data) {
    const actions = (
      <Inline>
        {retry}
        {(list.narrowed || list.sort) && clear}
      </Inline>
    )
    return <QueryFailure error={error} action={actions} />
  }

  const reply = query.data ?? previous
  if (reply?.data.length) {
    return (
      <>
        {error && (
          <Alert tone="warning" title={t('table.outOfDate')} action={retry}>
            {errorMessage(error)}
          </Alert>
        )}
        <Table {...table} rows={reply.data} list={list} stale={!query.data} />
        <Pager pagination={reply.meta.pagination} onPage={list.setPage} />
      </>
    )
  }
  if (!query.data || pastTheEnd) {
    return (
      <div className={boxClass}>
        <Loading />
      </div>
    )
  }
  if (!list.narrowed) return empty
  return (
    <EmptyState
      tone="neutral"
      icon={Search}
      title={t('table.noResults')}
      message={t('table.noResultsHint')}
      action={clear}
    />
  )
}
