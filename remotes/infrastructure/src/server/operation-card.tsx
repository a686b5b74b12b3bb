import { type AdminServer, getOperation, type Operation } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Card, Inline, Muted, OperationSteps, TextLink, Time } from '@berth/ui'
import { Button, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { OperationButton } from '../operations/operation-button.tsx'
import { useOperationName } from '../operations/use-operation-name.ts'
import type { ServerActions } from '../servers/use-server-actions.ts'

interface Props {
  server: AdminServer
  actions: ServerActions
}

/** The latest operation's steps, with Cancel while it runs and the ways out of a failure. */
export function OperationCard({ server, actions }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const nameOf = useOperationName()
  const { operation } = server
  if (!operation) return null
  const { id, state, failure, created_at, finished_at } = operation
  return (
    <Card
      title={nameOf(operation)}
      description={
        <>
          {t(`operation.state.${state}`, state)} <Time value={finished_at ?? created_at} />
        </>
      }
      actions={<TextLink to={`/admin/operations/${id}`}>{t('operation.open')}</TextLink>}
    >
      <OperationSteps operation={operation} />
      {server.status === 'deletion_failed' ? (
        <Inline>
          <Button variant="danger" onClick={actions.destroy.onSelect}>
            {t('operation.deleteAgain')}
          </Button>
          <Button onClick={actions.forget.onSelect}>{actions.forget.label}</Button>
        </Inline>
      ) : (
        (finished_at === null || failure !== null) && (
          <WaysOut server={server} actions={actions} operation={operation} />
        )
      )}
    </Card>
  )
}

function WaysOut({ server, actions, operation }: Props & { operation: Operation }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { data } = useApiQuery(
    getOperation,
    { params: { operation: operation.id } },
    { server: server.uuid, enabled: operation.finished_at !== null },
  )
  return (
    <Inline>
      <OperationButton operation={{ ...data?.data, ...operation, server }} />
      {operation.cancel_obstacle === 'cancelling' && (
        <Muted>{t('operations.obstacles.cancelling')}</Muted>
      )}
      {server.status === 'install_failed' && (
        <>
          <ButtonLink to={actions.clientView.to}>{t('operation.retryInstall')}</ButtonLink>
          <Button onClick={actions.destroy.onSelect}>{actions.destroy.label}</Button>
        </>
      )}
    </Inline>
  )
}
