import { type Server, setServerState } from '@berth/contracts'
import { errorMessage, useApiMutation } from '@berth/sdk'
import { Alert, Button } from '@berth/ui/core'
import { OctagonX, Power } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Offers a shutdown and, if the guest cannot or will not, Force stop. */
export function ShutDownFirst({
  server,
  onAsked,
}: {
  server: Server
  onAsked: () => void
}): ReactNode {
  const { t } = useTranslation('servers')
  const { mutate, isPending, isSuccess, error } = useApiMutation(setServerState)
  const { power, operation } = server
  const isStopping = isPending || power === 'shutting_down' || power === 'stopping'
  const ignored = isSuccess && operation?.finished_at ? operation.failure : null
  const state = ignored || power === 'paused' ? 'kill' : 'shutdown'

  function stop(): void {
    mutate({ params: { server: server.id }, body: { state } })
    // The button goes away once the server has stopped, and would take the focus with it.
    onAsked()
  }

  return (
    <Alert
      tone="warning"
      action={
        <Button
          size="small"
          icon={state === 'kill' ? OctagonX : Power}
          pending={isStopping}
          onClick={stop}
        >
          {t(`backups.restore.${state}`)}
        </Button>
      }
    >
      {isStopping
        ? t('backups.restore.stopping')
        : error
          ? errorMessage(error)
          : (ignored ?? t('backups.restore.isUp'))}
    </Alert>
  )
}
