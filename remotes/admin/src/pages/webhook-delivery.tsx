import { getWebhookDelivery, type Webhook, type WebhookDeliveryDetail } from '@berth/contracts'
import {
  ActionButton,
  Copyable,
  CopyBlock,
  formatTimestamp,
  PanelItem,
  Properties,
  Section,
  SidePanel,
  usePanelRoutes,
} from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'
import { Attempts } from '../webhooks/attempts.tsx'
import { DeliveryBadge } from '../webhooks/badges.tsx'
import { pathOf } from '../webhooks/names.ts'
import { NextAttempt } from '../webhooks/next-attempt.tsx'
import { progressOf } from '../webhooks/states.ts'
import { useRedelivery } from '../webhooks/use-sending.ts'

export default function DeliveryPanel(): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries' })
  const webhook = useOutletContext<Webhook>()
  return (
    <PanelItem
      param="delivery"
      endpoint={getWebhookDelivery}
      request={(delivery) => ({ params: { webhook: webhook.id, delivery } })}
      missing={t('missing')}
    >
      {({ data }) => <LoadedDelivery webhook={webhook} delivery={data} />}
    </PanelItem>
  )
}

function LoadedDelivery(props: { webhook: Webhook; delivery: WebhookDeliveryDetail }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries' })
  const { webhook, delivery } = props
  const { close } = usePanelRoutes(pathOf(webhook.id))
  const redelivery = useRedelivery(webhook)
  const { event, subject, message_id, next_attempt_at, attempts } = delivery
  const isCut = delivery.attempts_count > attempts.length
  return (
    <SidePanel
      title={event}
      description={subject}
      width={640}
      onClose={close}
      actions={<ActionButton action={redelivery.one(delivery)} variant="primary" />}
    >
      <Properties
        items={[
          {
            label: t('status'),
            value: (
              <div role="status">
                <DeliveryBadge delivery={delivery} />
              </div>
            ),
          },
          next_attempt_at !== null && {
            label: t('nextAttempt'),
            value: <NextAttempt at={next_attempt_at} />,
          },
          progressOf(delivery) === 'held' && { label: t('nextAttempt'), value: t('onResume') },
          { label: t('messageId'), value: <Copyable text={message_id} /> },
          { label: t('created'), value: formatTimestamp(delivery.created_at) },
        ]}
      />
      <Section title={t('attempts')} description={isCut && t('latest', { shown: attempts.length })}>
        <Attempts attempts={attempts} />
      </Section>
      <Section title={t('payload')}>
        <CopyBlock text={delivery.payload} label={t('copyPayload')}>
          {JSON.stringify(JSON.parse(delivery.payload), null, 2)}
        </CopyBlock>
      </Section>
    </SidePanel>
  )
}
