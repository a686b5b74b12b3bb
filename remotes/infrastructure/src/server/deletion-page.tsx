import { type AdminServer, updateServer } from '@berth/contracts'
import { errorMessage, useApiMutation } from '@berth/sdk'
import { Stack } from '@berth/ui'
import { Alert, Button, cx, ErrorLine, Icon, noticeClass, useDocumentTitle } from '@berth/ui/core'
import { css } from 'goober'
import { Trash2, TriangleAlert } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { OperationCard } from './operation-card.tsx'
import type { ServerActions } from '../servers/use-server-actions.ts'

const column = css`
  max-width: 640px;
  margin-inline: auto;
`

const notice = css`
  && { padding-bottom: 20px; }
  && > p { max-width: 460px; margin-bottom: 6px; }
  h1 { font-size: 24px; line-height: 32px; letter-spacing: -0.02em; }
`

interface Props {
  server: AdminServer
  actions: ServerActions
}

/** Stands in for all of a server's pages while it is being deleted, or has failed to be. */
export function DeletionPage({ server, actions }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const restore = useApiMutation(updateServer)
  const { uuid, name, status } = server
  const hasFailed = status === 'deletion_failed'
  const title = t(`server.deletion.${status}.title`)
  useDocumentTitle(title)

  function restoreAccess(): void {
    if (restore.isPending) return
    restore.mutate({ params: { server: uuid }, body: { status: null, if_status: status } })
  }

  return (
    <div className={column}>
      <Stack>
        <div className={cx(noticeClass, notice)} data-tone={hasFailed ? 'danger' : 'warning'}>
          <Icon of={hasFailed ? TriangleAlert : Trash2} size={24} />
          <h1>{title}</h1>
          <p>{t(`server.deletion.${status}.message`, { name })}</p>
          <p>{t('server.deletion.warning')}</p>
          <Button aria-disabled={restore.isPending} onClick={restoreAccess}>
            {t(restore.isPending ? 'server.deletion.restoring' : 'server.deletion.restore')}
          </Button>
        </div>
        {restore.error && <ErrorLine>{errorMessage(restore.error)}</ErrorLine>}
        {hasFailed && !server.has_machine && (
          <Alert tone="warning">{t('server.status.withoutMachine')}</Alert>
        )}
        <OperationCard server={server} actions={actions} />
      </Stack>
    </div>
  )
}
