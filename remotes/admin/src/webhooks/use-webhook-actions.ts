import {
  deleteWebhook,
  pauseWebhook,
  resumeWebhook,
  rotateWebhookSecret,
  type Webhook,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { toastFailure } from '@berth/ui'
import { confirm, type MenuAction, toast } from '@berth/ui/core'
import { KeyRound, Pause, Play, Trash2 } from 'lucide'
import { useTranslation } from 'react-i18next'
import { nameOf } from './names.ts'
import { isStopped } from './states.ts'

interface WebhookActions {
  pauseOrResume: (webhook: Webhook) => MenuAction
  rotate: (webhook: Webhook, onSecret: (secret: string) => void) => MenuAction
  remove: (webhook: Webhook, onDeleted?: () => unknown) => MenuAction
}

export function useWebhookActions(): WebhookActions {
  const { t } = useTranslation('admin', { keyPrefix: 'webhooks' })
  const switches = { pause: useApiMutation(pauseWebhook), resume: useApiMutation(resumeWebhook) }
  const rotation = useApiMutation(rotateWebhookSecret)
  const deletion = useApiMutation(deleteWebhook)
  return {
    pauseOrResume(webhook) {
      const verb = isStopped(webhook) ? 'resume' : 'pause'
      return {
        label: t(`${verb}.verb`),
        icon: verb === 'resume' ? Play : Pause,
        onSelect: () =>
          switches[verb]
            .mutateAsync({ params: { webhook: webhook.id } })
            .then(() => toast.success(t(`${verb}.done`, { name: nameOf(webhook) })), toastFailure),
      }
    },
    rotate: (webhook, onSecret) => ({
      label: t('rotate.verb'),
      icon: KeyRound,
      onSelect: () =>
        confirm({
          title: t('rotate.title', { name: nameOf(webhook) }),
          message: t(webhook.old_secret_expires_at ? 'rotate.again' : 'rotate.message'),
          verb: t('rotate.verb'),
          async action() {
            const { data } = await rotation.mutateAsync({ params: { webhook: webhook.id } })
            onSecret(data.secret)
          },
        }),
    }),
    remove: (webhook, onDeleted) => ({
      label: t('delete.verb'),
      icon: Trash2,
      danger: true,
      onSelect: () =>
        confirm({
          title: t('delete.title', { name: nameOf(webhook) }),
          message: t('delete.message', { count: webhook.pending_count }),
          verb: t('delete.verb'),
          async action() {
            await deletion.mutateAsync({ params: { webhook: webhook.id } })
            toast.success(t('delete.done', { name: nameOf(webhook) }))
            await onDeleted?.()
          },
        }),
    }),
  }
}
