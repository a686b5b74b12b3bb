import type { Server } from '@berth/contracts'
import { isBackingUp } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** On every page of the server, since a backup holds up their actions for as long as it takes. */
export function BackupNotice({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  if (!isBackingUp(server)) return null
  return (
    <Alert tone="info" title={t('backups.notice')}>
      {t('backups.noticeHint')}
    </Alert>
  )
}
