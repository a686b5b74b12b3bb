import {
  DELIVERY_STATES,
  listWebhookDeliveries,
  type Webhook,
  WEBHOOK_EVENT_TYPES,
  type WebhookDelivery,
} from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  ActionButton,
  type Column,
  EmptyState,
  formatNumber,
  ListFilter,
  Muted,
  NameCell,
  QueryTable,
  Section,
  Time,
  useListState,
  usePanelRoutes,
} from '@berth/ui'
import { toast } from '@berth/ui/core'
import { Inbox } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { DeliveryBadge, ReplyBadge } from './badges.tsx'
import { pathOf } from './names.ts'
import { NextAttempt } from './next-attempt.tsx'
import { useRedelivery } from './use-sending.ts'

const EVENTS = [...WEBHOOK_EVENT_TYPES, 'webhook.test'].map((value) => ({ value, label: value }))

export function DeliveryLog({ webhook }: { webhook: Webhook }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries' })
  const list = useListState({ filters: ['state', 'event'] })
  const params = { webhook: webhook.id }
  const query = useApiQuery(listWebhookDeliveries, { params, query: list.query })
  const columns = useColumns(webhook)
  const redelivery = useRedelivery(webhook)
  const states = DELIVERY_STATES.map((value) => ({ value, label: t(`states.${value}`) }))
  return (
    <Section
      title={t('title')}
      description={t('description')}
      actions={<ActionButton action={redelivery.allFailed} />}
    >
      <QueryTable
        label={t('title')}
        searchLabel={t('search')}
        query={query}
        list={list}
        filters={
          <>
            <ListFilter list={list} name="state" label={t('status')} options={states} />
            <ListFilter list={list} name="event" label={t('event')} options={EVENTS} />
          </>
        }
        columns={columns}
        rowKey={(delivery) => delivery.id}
        rowName={({ event, subject }) => (subject ? `${event}, ${subject}` : event)}
        rowMenu={(delivery) => [
          redelivery.one(delivery, () => toast.success(t('redeliver.done', { count: 1 }))),
        ]}
        empty={<EmptyState icon={Inbox} title={t('none')} message={t('noneHint')} />}
      />
    </Section>
  )
}

function useColumns(webhook: Webhook): Column<WebhookDelivery>[] {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries' })
  const panels = usePanelRoutes(pathOf(webhook.id))
  return [
    {
      header: t('event'),
      cell: ({ id, event, subject }) => (
        <NameCell to={panels.to(`deliveries/${id}`)} name={event} detail={subject} />
      ),
    },
    { header: t('status'), cell: (delivery) => <DeliveryBadge delivery={delivery} /> },
    {
      header: t('lastReply'),
      secondary: true,
      cell: ({ last_attempt }) =>
        last_attempt ? <ReplyBadge attempt={last_attempt} /> : <Muted />,
    },
    {
      header: t('attempts'),
      secondary: true,
      cell: (delivery) => formatNumber(delivery.attempts_count),
    },
    {
      header: t('nextAttempt'),
      secondary: true,
      cell: ({ next_attempt_at: at }) => (at ? <NextAttempt at={at} /> : <Muted />),
    },
    {
      header: t('created'),
      sort: 'created_at',
      secondary: true,
      cell: (delivery) => <Time value={delivery.created_at} />,
    },
  ]
}
