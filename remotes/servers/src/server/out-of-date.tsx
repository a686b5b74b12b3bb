import { errorMessage } from '@berth/sdk'
import { type QueryResult, RetryButton, useFailure } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing unless the query has failed, which leaves the page as it last was. */
export function OutOfDate({ query }: { query: QueryResult<unknown> }): ReactNode {
  const { t } = useTranslation('servers')
  const error = useFailure(query)
  if (!error) return null
  return (
    <Alert tone="warning" title={t('outOfDate')} action={<RetryButton query={query} />}>
      {errorMessage(error)}
    </Alert>
  )
}
