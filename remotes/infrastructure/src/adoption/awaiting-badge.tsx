import type { AdminServer } from '@berth/contracts'
import { Badge } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function AwaitingBadge({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (!server.awaits_acceptance || !server.has_machine) return null
  return <Badge tone="warning">{t('adoption.awaiting')}</Badge>
}
