import type { Iso } from '@berth/contracts'
import { Badge, Meter } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function IsoState({ iso: { name, size, state, download } }: { iso: Iso }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (!download)
    return (
      <Badge tone="success" dot>
        {t(`isos.state.${state}`, state)}
      </Badge>
    )
  if (download.failure === 'cancelled') return <Badge dot>{t('isos.state.cancelled')}</Badge>
  if (download.failure)
    return (
      <Badge tone="danger" dot>
        {t('isos.state.failed')}
      </Badge>
    )
  if (download.is_stopping) return <Badge busy>{t('isos.state.stopping')}</Badge>
  if (download.is_waiting_for_node)
    return (
      <Badge tone="warning" busy>
        {t('isos.state.waiting')}
      </Badge>
    )
  if (size > 0 && download.received < size) {
    return (
      <Meter progress label={t('isos.started', { name })} value={download.received} max={size} />
    )
  }
  return (
    <Badge tone="info" busy>
      {t(size > 0 ? 'isos.state.checking' : 'isos.state.downloading')}
    </Badge>
  )
}
