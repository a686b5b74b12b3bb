import type { Server } from '@berth/contracts'
import { Alert, Button } from '@berth/ui/core'
import { RotateCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { usePowerButton } from './use-power-button.ts'

/** Nothing unless saved settings wait for the server's next start. */
export function RestartNotice({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('ui')
  const { pending, disabledReason, onClick } = usePowerButton(server, 'restart')
  if (!server.restart_required) return null

  const isRestarting = pending || server.power === 'restarting'
  const action = (
    <Button
      size="small"
      icon={RotateCw}
      pending={isRestarting}
      disabledReason={isRestarting ? undefined : disabledReason}
      onClick={onClick}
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
