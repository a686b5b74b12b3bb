import { getRemotes } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Loading, Mono, Page, PageBoundary } from '@berth/ui'
import { NotFoundPage } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useParams } from 'react-router'
import { SourceBadge, StatusBadge } from '../remotes/badges.tsx'
import { Faults, Refusals } from '../remotes/faults.tsx'
import { History } from '../remotes/history.tsx'
import { knownRemotes } from '../remotes/known-remotes.ts'
import { LoadErrors } from '../remotes/load-errors.tsx'
import { usePublished } from '../remotes/use-published.ts'
import { Versions } from '../remotes/versions.tsx'

export default function RemotePage(): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes' })
  const { remote: name } = useParams()
  const query = useApiQuery(getRemotes, {})
  const published = usePublished()
  return (
    <PageBoundary query={query}>
      {({ data: overview }) => {
        const remote = knownRemotes(overview, published.data?.data).find((one) => one.name === name)
        if (!remote) return published.isPending ? <Loading /> : <NotFoundPage />
        return (
          <Page
            key={remote.name}
            title={remote.name}
            description={remote.version ? <Mono>{remote.version}</Mono> : t('notServedHint')}
            badges={
              <>
                <SourceBadge remote={remote} />
                <StatusBadge remote={remote} />
              </>
            }
          >
            <Faults overview={overview} published={published} />
            <Refusals remote={remote} />
            <LoadErrors remote={remote} />
            <Versions remote={remote} environment={overview.environment} published={published} />
            <History overview={overview} remote={remote.name} />
          </Page>
        )
      }}
    </PageBoundary>
  )
}
