import type { AdminServer } from '@berth/contracts'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing unless the server is on its way to another node. */
export function MovingNotice({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (!server.moving_to) return null
  return (
    <Alert tone="info" title={t('moves.movingTo', { name: server.moving_to.name })}>
      {t('moves.meanwhile')}
    </Alert>
  )
}
