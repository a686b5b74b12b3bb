import type { Coterm } from '@berth/contracts'
import { Badge, formatDateTime, Muted } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function StateBadge({ coterm }: { coterm: Coterm }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'coterms.state' })
  const { software, is_online, last_seen_at } = coterm
  if (software !== 'berth') return <Muted>{t('unknown')}</Muted>
  if (is_online)
    return (
      <Badge tone="success" dot>
        {t('online')}
      </Badge>
    )
  if (last_seen_at === null)
    return (
      <Badge tone="warning" dot>
        {t('waiting')}
      </Badge>
    )
  return (
    <Badge tone="danger" dot title={t('lastSeen', { time: formatDateTime(last_seen_at) })}>
      {t('offline')}
    </Badge>
  )
}
