import type { Server } from '@berth/contracts'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing unless the provider has opened up a server whose install or deletion left no VM. */
export function NoMachine({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  if (server.has_machine || server.awaits_acceptance || server.status !== null) return null
  const reinstall = (
    <ButtonLink size="small" to={`/servers/${server.id}/settings/general`}>
      {t('noMachine.action')}
    </ButtonLink>
  )
  return (
    <Alert tone="warning" title={t('noMachine.title')} action={reinstall}>
      {t('noMachine.message')}
    </Alert>
  )
}
