import type { Node } from '@berth/contracts'
import { Badge } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function MaintenanceBadge({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (!node.maintenance) return null
  return (
    <Badge tone="warning" title={t('maintenance.hint')}>
      {t('maintenance.title')}
    </Badge>
  )
}
