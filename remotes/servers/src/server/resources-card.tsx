import type { Server } from '@berth/contracts'
import { Card, formatBytes, Properties } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

type Props = Pick<Server, 'limits'>

export function ResourcesCard({ limits }: Props): ReactNode {
  const { t } = useTranslation('servers')
  return (
    <Card title={t('resources.title')}>
      <ResourceList limits={limits} />
    </Card>
  )
}

export function ResourceList({ limits }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const speed = limits.port_speed
  const bandwidth =
    limits.bandwidth === null
      ? t('resources.unlimited')
      : t('resources.monthly', { size: formatBytes(limits.bandwidth) })
  return (
    <Properties
      items={[
        { label: t('resources.cpu'), value: t('resources.cores', { count: limits.cpu }) },
        { label: t('resources.memory'), value: formatBytes(limits.memory) },
        { label: t('resources.disk'), value: formatBytes(limits.disk) },
        { label: t('resources.bandwidth'), value: bandwidth },
        ...(speed
          ? [{ label: t('resources.portSpeed'), value: t('resources.megabits', { speed }) }]
          : []),
      ]}
    />
  )
}
