import type { Webhook } from '@berth/contracts'
import { ActionButton, formatDateTime } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isStopped } from './states.ts'
import { useWebhookActions } from './use-webhook-actions.ts'

/** Why events are not arriving. Nothing while they are. */
export function HealthNotice({ webhook }: { webhook: Webhook }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'webhooks.notice' })
  const { pauseOrResume } = useWebhookActions()
  const { health, disabled_reason, failing_since, last_attempt, pending_count } = webhook
  if (isStopped(webhook)) {
    return (
      <Alert
        tone={health === 'disabled' ? 'danger' : 'neutral'}
        title={t(health)}
        action={<ActionButton action={pauseOrResume(webhook)} size="small" />}
      >
        {disabled_reason} {t('waiting', { count: pending_count })}
      </Alert>
    )
  }
  if (health !== 'failing' || !failing_since) return null
  return (
    <Alert tone="warning" title={t('failing', { time: formatDateTime(failing_since) })}>
      {last_attempt?.error}
    </Alert>
  )
}
