import { type AdminServer, getNode } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { RestartNotice, RetryButton } from '@berth/ui'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

type Props = { server: AdminServer }

/** How the VM differs from what the pages show. */
export function MachineNotices({ server }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { status, operation, pending_changes } = server
  const isOpen = status === null || status === 'suspended'
  const isStillDeleting = operation?.kind === 'delete' && operation.finished_at === null
  if (isStillDeleting) return <Alert tone="warning">{t('server.notices.stillDeleting')}</Alert>
  const reinstall = status === null && (
    <ButtonLink size="small" to={`/servers/${server.uuid_short}/settings/general`}>
      {t('server.notices.reinstall')}
    </ButtonLink>
  )
  return (
    <>
      {isOpen && !server.has_machine && !server.awaits_acceptance && (
        <Alert tone="warning" title={t('server.notices.noMachine')} action={reinstall}>
          {t('server.notices.noMachineHelp')}
        </Alert>
      )}
      {pending_changes?.problem && (
        <Alert tone="danger" title={t('server.notices.refused')}>
          <p>{t('server.notices.refusedHelp')}</p>
          <code>{pending_changes.problem}</code>
        </Alert>
      )}
      <RestartNotice server={server} />
    </>
  )
}

/** For the settings, which can be saved all the same. */
export function NodeDownNotice({ server }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(getNode, { params: { node: server.node_id } })
  const node = query.data?.data
  if (node?.health.state !== 'offline') return null
  return (
    <Alert
      tone="warning"
      title={t('nodes.offline.title', { name: node.name })}
      action={<RetryButton query={query} />}
    >
      {t('server.notices.nodeDown')}
    </Alert>
  )
}
