import type { Server } from '@berth/contracts'
import { isMoving } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** On every page of the server, since a move holds up their actions. */
export function MoveNotice({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  if (!isMoving(server)) return null
  return (
    <Alert tone="info" title={t('moving.title')}>
      {t('moving.hint')}
    </Alert>
  )
}
