import { errorMessage } from '@berth/sdk'
import { type QueryResult, RetryButton, useFailure } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'

interface Props {
  title: string
  query: QueryResult<unknown>
}

/** Stands beside a select whose options come from the node. Nothing while the node answers. */
export function NodeListingFailure({ title, query }: Props): ReactNode {
  const failure = useFailure(query)
  if (!failure) return null
  return (
    <Alert tone="danger" title={title} action={<RetryButton query={query} />}>
      {errorMessage(failure)}
    </Alert>
  )
}
