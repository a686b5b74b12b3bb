import { listActivityEvents, listAllActivity } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  EmptyState,
  ListDayFilter,
  ListFilter,
  Page,
  QueryTable,
  startOfDay,
  useEventOptions,
  useListState,
} from '@berth/ui'
import { css } from 'goober'
import { History } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useActivityColumns } from '../activity/columns.tsx'
import { ServerFilter } from '../choices/server-filter.tsx'
import { UserFilter } from '../servers/server-filters.tsx'

/** The two stay together when the row of filters wraps. */
const days = css`
  display: flex;
  gap: 8px;
  @media (max-width: 640px) { flex: 1 1 100%; }
`

export default function ActivityPage(): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'activity' })
  const list = useListState({ filters: ['user_id', 'server', 'event', 'from', 'to'] })
  const { 'filter[from]': from, 'filter[to]': to, ...others } = list.query
  const query = useApiQuery(listAllActivity, {
    query: { ...others, 'filter[since]': startOfDay(from), 'filter[before]': startOfDay(to, 1) },
  })
  const events = useApiQuery(listActivityEvents, {})
  const eventOptions = useEventOptions(events.data?.data)
  const { event, actor, source, time } = useActivityColumns()
  return (
    <Page title={t('log')} description={t('description')}>
      <QueryTable
        label={t('log')}
        searchLabel={t('search')}
        query={query}
        list={list}
        filters={
          <>
            <UserFilter list={list} label={t('user')} />
            <ServerFilter list={list} />
            <ListFilter
              list={list}
              name="event"
              label={t('event')}
              loading={events.isPending}
              options={eventOptions}
            />
            <div className={days}>
              <ListDayFilter list={list} name="from" label={t('from')} max={to} />
              <ListDayFilter list={list} name="to" label={t('to')} min={from} />
            </div>
          </>
        }
        rowKey={(entry) => entry.id}
        columns={[event, actor, source, time]}
        empty={<EmptyState icon={History} title={t('empty')} />}
      />
    </Page>
  )
}
