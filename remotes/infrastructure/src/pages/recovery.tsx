import { getRecoveryReport } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, QueryBoundary } from '@berth/ui'
import { Button, ButtonLink } from '@berth/ui/core'
import { CircleCheck, RefreshCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Report } from '../recovery/report.tsx'

/** Reading it asks every node about every VM, and it must not change under its reader. */
const ONLY_WHEN_ASKED = { staleTime: 'static', gcTime: 5000 } as const

export default function RecoveryPage(): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery' })
  const query = useApiQuery(getRecoveryReport, {}, ONLY_WHEN_ASKED)
  const again = (
    <Button icon={RefreshCw} pending={query.isFetching} onClick={() => void query.refetch()}>
      {t('again')}
    </Button>
  )
  return (
    <Page title={t('title')} description={t('description')} actions={query.data?.data && again}>
      <QueryBoundary query={query} loadingLabel={t('loading')}>
        {({ data: report }) =>
          report ? (
            <Report report={report} reload={query.refetch} />
          ) : (
            <EmptyState
              icon={CircleCheck}
              tone="success"
              title={t('none.title')}
              message={t('none.message')}
              action={<ButtonLink to="/admin">{t('none.action')}</ButtonLink>}
            />
          )
        }
      </QueryBoundary>
    </Page>
  )
}
