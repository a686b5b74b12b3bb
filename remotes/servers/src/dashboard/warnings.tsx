import type { Server } from '@berth/contracts'
import { Stack, TextLink } from '@berth/ui'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { BandwidthNotice } from '../bandwidth/bandwidth-notice.tsx'

const STATUSES = new Set(['install_failed', 'restore_failed', 'deletion_failed', 'suspended'])

interface Props {
  servers: readonly Server[]
  total: number
}

export function Warnings({ servers, total }: Props): ReactNode {
  const { t } = useTranslation('servers')
  if (servers.length === 0) return null
  return (
    <Stack gap={8}>
      {servers.map((server) => (
        <Warning key={server.id} server={server} />
      ))}
      {total > servers.length && (
        <TextLink to="/servers?state=attention">
          {t('dashboard.moreWarnings', { count: total - servers.length })}
        </TextLink>
      )}
    </Stack>
  )
}

function Warning({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const { id, name, status, operation } = server
  const open = (
    <ButtonLink to={`/servers/${id}`} size="small">
      {t('dashboard.open')}
    </ButtonLink>
  )
  if (!STATUSES.has(status ?? '')) return <BandwidthNotice server={server} action={open} />

  const suspended = status === 'suspended'
  return (
    <Alert
      tone={suspended ? 'warning' : 'danger'}
      title={t(`dashboard.warning.${status}`, { name })}
      action={open}
    >
      {!suspended && operation?.failure}
    </Alert>
  )
}
