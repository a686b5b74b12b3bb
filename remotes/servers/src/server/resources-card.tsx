import { type Server, whyNot } from '@berth/contracts'
import { Card, formatBytes, Properties } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

interface Props {
  server: Server
}

export function ResourcesCard({ server }: Props): ReactNode {
  const { t } = useTranslation('servers')
  return (
    <Card title={t('resources.title')}>
      <ResourceList server={server} />
    </Card>
  )
}

export function ResourceList({ server }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const { limits } = server
  const speed = whyNot(server, 'speed_limit') ? null : limits.port_speed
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
