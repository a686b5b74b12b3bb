import type { Node } from '@berth/contracts'
import { Card, Properties } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing for a node that can do everything. Emulation is a warning of its own. */
export function LimitationsCard({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const items = (node.limitations ?? [])
    .filter(({ feature }) => feature !== 'acceleration')
    .map(({ feature, reason }) => ({
      label: t(`nodes.features.${feature}`, feature),
      value: reason,
    }))
  if (items.length === 0) return null
  return (
    <Card title={t('nodes.limitations.title')} description={t('nodes.limitations.description')}>
      <Properties items={items} />
    </Card>
  )
}
