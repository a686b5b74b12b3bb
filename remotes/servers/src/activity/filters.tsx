import { getActivityChoices } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { ListDayFilter, ListFilter, type ListState, useEventOptions } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export const FILTERS = ['server', 'event', 'from', 'to'] as const

export function ActivityFilters({
  list,
}: {
  list: ListState<(typeof FILTERS)[number]>
}): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'activity' })
  const query = useApiQuery(getActivityChoices, {})
  const { servers = [], events } = query.data?.data ?? {}
  const eventOptions = useEventOptions(events)
  return (
    <>
      <ListFilter
        list={list}
        name="server"
        label={t('server')}
        loading={query.isPending}
        options={servers.map(({ uuid_short, name }) => ({
          value: uuid_short,
          label: name,
          description: uuid_short,
        }))}
      />
      <ListFilter
        list={list}
        name="event"
        label={t('event')}
        loading={query.isPending}
        options={eventOptions}
      />
      <ListDayFilter list={list} name="from" label={t('from')} max={list.filters.to} />
      <ListDayFilter list={list} name="to" label={t('to')} min={list.filters.from} />
    </>
  )
}
