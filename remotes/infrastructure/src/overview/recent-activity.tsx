import { listAllActivity } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, QueryBoundary, Section, Table, TextLink } from '@berth/ui'
import { History } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useActivityColumns } from '../activity/columns.tsx'

const SHOWN = 8

export function RecentActivity(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(listAllActivity, { query: { per_page: SHOWN } })
  const { event, actor, time } = useActivityColumns()
  return (
    <Section
      title={t('activity.title')}
      actions={<TextLink to="/admin/activity">{t('activity.all')}</TextLink>}
    >
      <QueryBoundary query={query}>
        {({ data: entries }) =>
          entries.length === 0 ? (
            <EmptyState icon={History} title={t('activity.empty')} />
          ) : (
            <Table
              label={t('activity.title')}
              rows={entries}
              rowKey={(entry) => entry.id}
              columns={[event, actor, time]}
            />
          )
        }
      </QueryBoundary>
    </Section>
  )
}
