import { getOverview } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, QueryBoundary } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Findings } from '../drift/findings.tsx'
import { Attention } from '../overview/attention.tsx'
import { FirstSteps } from '../overview/first-steps.tsx'
import { NodeAllocation } from '../overview/node-allocation.tsx'
import { RecentActivity } from '../overview/recent-activity.tsx'
import { ServerStatuses } from '../overview/server-statuses.tsx'
import { Totals } from '../overview/totals.tsx'
import { PauseNotice } from '../recovery/pause-notice.tsx'
import { CreateServerLink } from '../servers/create-server-link.tsx'

export default function OverviewPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(getOverview, {})
  const hasServers = Boolean(query.data?.data.totals.servers)
  return (
    <Page
      title={t('overview.title')}
      description={t('overview.description')}
      actions={hasServers && <CreateServerLink />}
    >
      <QueryBoundary query={query}>
        {({ data: overview }) => (
          <>
            <PauseNotice paused={overview.paused} />
            {overview.has_worker === false && (
              <Alert tone="danger" title={t('overview.noWorker.title')}>
                {t('overview.noWorker.text')}
              </Alert>
            )}
            <Totals totals={overview.totals} />
            <Attention overview={overview} />
            <Findings />
            {!hasServers && <FirstSteps overview={overview} />}
            {hasServers && <ServerStatuses counts={overview.servers_by_status} />}
            {overview.nodes.length > 0 && <NodeAllocation {...overview} />}
          </>
        )}
      </QueryBoundary>
      <RecentActivity />
    </Page>
  )
}
