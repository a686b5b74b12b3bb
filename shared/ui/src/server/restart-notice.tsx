import { type Server, setServerState } from '@berth/contracts'
import { errorMessage, useApiMutation } from '@berth/sdk'
import { Alert, Button, toast } from '@berth/ui/core'
import { RotateCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isBackingUp, obstacleTo } from './power-rules.ts'

/** Nothing unless saved settings wait for the server's next start. */
export function RestartNotice({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('ui')
  const { mutate, isPending } = useApiMutation(setServerState)
  if (!server.restart_required) return null

  function restart(): void {
    const onError = (error: Error): unknown =>
      toast.error(t('power.failed.restart'), { description: errorMessage(error) })
    mutate({ params: { server: server.id }, body: { state: 'restart' } }, { onError })
  }

  const isRestarting = isPending || server.power === 'restarting'
  const obstacle = obstacleTo('restart', { ...server, isBackingUp: isBackingUp(server) })
  const status = t(`server.condition.${server.status}`, server.status ?? '')
  const action = (
    <Button
      size="small"
      icon={RotateCw}
      pending={isRestarting}
      disabledReason={
        obstacle && !isRestarting ? t(`power.blocked.${obstacle}`, { status }) : undefined
      }
      onClick={restart}
    >
      {t('restart.now')}
    </Button>
  )
  return (
    <Alert tone="warning" title={t('restart.title')} action={action}>
      {t('restart.message')}
    </Alert>
  )
}
