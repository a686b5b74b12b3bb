import { getDashboard } from '@berth/contracts'
import { useApiQuery, useCurrentUser } from '@berth/sdk'
import { Page, QueryBoundary } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Counts } from '../dashboard/counts.tsx'
import { Paused } from '../dashboard/paused.tsx'
import { RecentActivity } from '../dashboard/recent-activity.tsx'
import { ServerCards } from '../dashboard/server-cards.tsx'
import { Warnings } from '../dashboard/warnings.tsx'
import { NoServers } from '../server/no-servers.tsx'
import { OutOfDate } from '../server/out-of-date.tsx'
import { Unreachable } from '../server/unreachable.tsx'

export default function DashboardPage(): ReactNode {
  const { t } = useTranslation('servers')
  const { name } = useCurrentUser()
  const query = useApiQuery(getDashboard, {})
  return (
    <Page title={t('dashboard.title')} description={t('dashboard.greeting', { name })}>
      {query.data && <OutOfDate query={query} />}
      {query.data?.data.is_paused && <Paused />}
      <QueryBoundary query={query} loadingLabel={t('dashboard.loading')}>
        {({ data }) =>
          data.counts.total === 0 ? (
            <NoServers />
          ) : (
            <>
              <Counts counts={data.counts} />
              <Unreachable servers={data.newest} total={data.counts.unknown} query={query} />
              <Warnings servers={data.needing_attention} total={data.counts.attention} />
              <ServerCards servers={data.newest} total={data.counts.total} />
            </>
          )
        }
      </QueryBoundary>
      <RecentActivity />
    </Page>
  )
}
