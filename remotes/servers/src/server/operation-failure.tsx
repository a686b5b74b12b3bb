import type { Server } from '@berth/contracts'
import { formatDateTime } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

/** A request only queues its operation, so a failure arrives later, with the server. */
export function OperationFailure({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const [dismissed, setDismissed] = useState<number>()
  const { operation } = server
  if (!operation?.finished_at || !operation.failure || operation.id === dismissed) return null
  // The provider began it, and the server is as it was.
  if (operation.kind === 'migrate') return null
  // The status has a banner of its own.
  if (operation.failure === server.status_reason) return null
  const time = formatDateTime(operation.created_at)
  return (
    <Alert
      tone="danger"
      title={t([`failed.${operation.kind}`, 'failed.other'], { time })}
      onDismiss={() => setDismissed(operation.id)}
    >
      <p>{operation.failure}</p>
      {operation.detail && <code>{operation.detail}</code>}
    </Alert>
  )
}
