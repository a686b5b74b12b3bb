import type { Server } from '@berth/contracts'
import { Card, formatDateTime, Grid, OperationSteps, Stack } from '@berth/ui'
import { Alert, type Tone } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { BackupNotice } from '../backups/backup-notice.tsx'
import { RestoreFailure } from '../backups/restore-failure.tsx'
import { BillingLink } from './billing-link.tsx'
import { DetailsCard } from './details-card.tsx'
import { MoveNotice } from './move-notice.tsx'
import { NoMachine } from './no-machine.tsx'
import { OperationFailure } from './operation-failure.tsx'
import { ResourcesCard } from './resources-card.tsx'
import { RetryInstallation } from './retry-installation.tsx'
import { useReturnToOverview } from './use-return-to-overview.ts'

/** The statuses that close a server's pages, each with its banner's tone. */
const BLOCKING: Partial<Record<string, Tone>> = {
  installing: 'info',
  restoring_backup: 'info',
  restoring_snapshot: 'info',
  suspended: 'warning',
  install_failed: 'danger',
}

interface Props {
  server: Server
  children: ReactNode
}

/** Shows the server's pages, or why they are closed for now. */
export function StatusGate({ server, children }: Props): ReactNode {
  const { t } = useTranslation('servers')
  useReturnToOverview(server)
  // A suspension closes the pages that a failed restore would leave open.
  const isLockedOut = server.suspended && server.status === 'restore_failed'
  const status = isLockedOut ? 'suspended' : server.status
  const tone = status && BLOCKING[status]
  if (!tone) {
    return (
      <>
        {status === 'restore_failed' && <RestoreFailure server={server} />}
        <NoMachine server={server} />
        <OperationFailure server={server} />
        <BackupNotice server={server} />
        <MoveNotice server={server} />
        {children}
      </>
    )
  }

  const isUnadopted = status === 'install_failed' && server.operation?.kind === 'adopt'
  const canRetry = status === 'install_failed' && !server.suspended && !isUnadopted
  const retry = canRetry && <RetryInstallation server={server} />
  const operation = status === 'suspended' ? null : server.operation
  return (
    <Stack>
      {server.suspended && status !== 'suspended' && (
        <Alert tone="warning" action={<BillingLink />}>
          {t('status.suspended')}
        </Alert>
      )}
      <Alert tone={tone} action={status === 'suspended' ? <BillingLink /> : retry}>
        {t(isUnadopted ? 'adopted.failed' : `status.${status}`)}
      </Alert>
      <Grid min={400}>
        {operation ? (
          <Card
            title={t(status.startsWith('install') ? 'progress.installation' : 'progress.restore')}
            description={t('progress.started', { time: formatDateTime(operation.created_at) })}
          >
            <OperationSteps operation={operation} />
          </Card>
        ) : (
          <ResourcesCard server={server} />
        )}
        <DetailsCard server={server} />
      </Grid>
    </Stack>
  )
}
