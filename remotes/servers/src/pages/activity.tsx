import { listActivity } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, QueryTable, startOfDay, useListState } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useActivityColumns } from '../activity/columns.tsx'
import { ActivityFilters, FILTERS } from '../activity/filters.tsx'
import { NoActivity } from '../activity/no-activity.tsx'

export default function ActivityPage(): ReactNode {
  const { t } = useTranslation('servers')
  const list = useListState({ filters: FILTERS })
  const { 'filter[from]': from, 'filter[to]': to, ...others } = list.query
  const query = useApiQuery(listActivity, {
    query: { ...others, 'filter[since]': startOfDay(from), 'filter[before]': startOfDay(to, 1) },
  })
  const { event, actor, source, time } = useActivityColumns()
  return (
    <Page title={t('activity.title')} description={t('activity.description')}>
      <QueryTable
        label={t('activity.title')}
        searchLabel={t('activity.search')}
        query={query}
        list={list}
        filters={<ActivityFilters list={list} />}
        rowKey={(entry) => entry.id}
        columns={[event, actor, source, time]}
        empty={<NoActivity />}
      />
    </Page>
  )
}
