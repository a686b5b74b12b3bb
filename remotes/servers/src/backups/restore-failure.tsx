import type { Server } from '@berth/contracts'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useMatch } from 'react-router'
import { backupsPath } from './rules.ts'

/** On every page of the server, until another restore or a reinstall succeeds. */
export function RestoreFailure({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const isOnBackups = useMatch('/servers/:server/backups/*') !== null
  const toBackups = (
    <ButtonLink size="small" to={backupsPath(server)}>
      {t('status.toBackups')}
    </ButtonLink>
  )
  return (
    <Alert tone="danger" title={t('status.restore_failed')} action={!isOnBackups && toBackups}>
      {server.status_reason}
    </Alert>
  )
}
