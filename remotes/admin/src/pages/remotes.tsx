import { getRemotes } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, QueryBoundary } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Faults } from '../remotes/faults.tsx'
import { History } from '../remotes/history.tsx'
import { RemotesTable } from '../remotes/remotes-table.tsx'
import { Summary } from '../remotes/summary.tsx'
import { usePublished } from '../remotes/use-published.ts'

export default function RemotesPage(): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes' })
  const query = useApiQuery(getRemotes, {})
  const published = usePublished()
  return (
    <Page title={t('title')} description={t('description')}>
      <QueryBoundary query={query}>
        {({ data: overview }) => (
          <>
            <Faults overview={overview} published={published} />
            <Summary overview={overview} />
            <RemotesTable overview={overview} published={published.data?.data} />
            <History overview={overview} />
          </>
        )}
      </QueryBoundary>
    </Page>
  )
}
