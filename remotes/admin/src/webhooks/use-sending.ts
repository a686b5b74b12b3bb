import {
  redeliverFailedWebhookDeliveries,
  redeliverWebhookDelivery,
  testWebhook,
  type Webhook,
  type WebhookDelivery,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { type Action, toastFailure } from '@berth/ui'
import { confirm, toast } from '@berth/ui/core'
import { RotateCw, Send } from 'lucide'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import { deliveryPathOf } from './names.ts'
import { isStopped } from './states.ts'

const onError = (error: unknown): void => toastFailure(error)

/** Opens the test's delivery, where its outcome arrives. */
export function useTestEvent(): (webhook: Webhook) => Action {
  const { t } = useTranslation('admin', { keyPrefix: 'webhooks' })
  const navigate = useNavigate()
  const test = useApiMutation(testWebhook)
  return ({ id }) => ({
    label: t('test'),
    icon: Send,
    pending: test.isPending,
    onSelect: () =>
      test.mutate(
        { params: { webhook: id } },
        { onSuccess: ({ data }) => void navigate(deliveryPathOf(data)), onError },
      ),
  })
}

interface Redelivery {
  one: (delivery: WebhookDelivery, onQueued?: () => unknown) => Action
  allFailed: Action
}

export function useRedelivery(webhook: Webhook): Redelivery {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries.redeliver' })
  const one = useApiMutation(redeliverWebhookDelivery)
  const allFailed = useApiMutation(redeliverFailedWebhookDeliveries)
  const params = { webhook: webhook.id }
  const whileStopped = isStopped(webhook) ? t('stopped') : undefined
  return {
    one: ({ id }, onSuccess) => ({
      label: t('verb'),
      icon: RotateCw,
      pending: one.isPending,
      disabledReason: whileStopped,
      onSelect: () => one.mutate({ params: { ...params, delivery: id } }, { onSuccess, onError }),
    }),
    allFailed: {
      label: t('allFailed'),
      icon: RotateCw,
      disabledReason: webhook.failed_count === 0 ? t('noneFailed') : whileStopped,
      onSelect: () =>
        confirm({
          title: t('title', { count: webhook.failed_count }),
          message: t('message'),
          verb: t('verb'),
          danger: false,
          async action() {
            const { data } = await allFailed.mutateAsync({ params })
            toast.success(t('done', { count: data.count }))
          },
        }),
    },
  }
}
