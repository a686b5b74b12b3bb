import { ApiError, errorMessage } from '@berth/sdk'
import { Button, StatusPage } from '@berth/ui/core'
import { RotateCw, TriangleAlert } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from './empty-state.tsx'
import { Loading } from './loading.tsx'

/** The part of `useApiQuery`'s result that the kit reads. */
export interface QueryResult<Reply> {
  data: Reply | undefined
  error: Error | null
  errorUpdateCount: number
  isFetching: boolean
  refetch: () => Promise<unknown>
}

/** A query without data forgets its error during each new attempt; this keeps it on screen. */
export function useFailure(query: QueryResult<unknown>): Error | null {
  const [last, setLast] = useState(query.error)
  if (query.error && query.error !== last) setLast(query.error)
  return query.error ?? (query.data === undefined && query.errorUpdateCount > 0 ? last : null)
}

export function RetryButton({ query }: { query: QueryResult<unknown> }): ReactNode {
  const { t } = useTranslation('ui')
  const [pending, setPending] = useState(false)
  function retry(): void {
    setPending(true)
    void query.refetch().finally(() => setPending(false))
  }
  return (
    <Button size="small" icon={RotateCw} pending={pending} onClick={retry}>
      {t('retry')}
    </Button>
  )
}

export function QueryFailure(props: { error: Error; action: ReactNode }): ReactNode {
  const { t } = useTranslation('ui')
  return (
    <EmptyState
      tone="danger"
      icon={TriangleAlert}
      title={t('somethingWentWrong')}
      message={errorMessage(props.error)}
      action={props.action}
    />
  )
}

interface Props<Reply> {
  query: QueryResult<Reply>
  loadingLabel?: string
  children: (reply: Reply) => ReactNode
}

function isGone(error: Error | null): boolean {
  return error instanceof ApiError && [403, 404].includes(error.status)
}

/** A reply stays on screen when a refresh fails, unless the thing is gone or now forbidden. */
export function QueryBoundary<Reply>({ query, loadingLabel, children }: Props<Reply>): ReactNode {
  const error = useFailure(query)
  if (query.data !== undefined && !isGone(error)) return children(query.data)
  if (error) return <QueryFailure error={error} action={<RetryButton query={query} />} />
  return <Loading label={loadingLabel} />
}

/** For a reply that a whole page is about: its failure is a page too, with a heading and a title. */
export function PageBoundary<Reply>({ query, loadingLabel, children }: Props<Reply>): ReactNode {
  const error = useFailure(query)
  if (query.data !== undefined && !isGone(error)) return children(query.data)
  if (!error) return <Loading label={loadingLabel} />
  const retry = isGone(error) ? undefined : <RetryButton query={query} />
  return <StatusPage message={errorMessage(error)} action={retry} />
}
