import type { AdminServer } from '@berth/contracts'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** For the settings pages, whose changes wait as long as the server does. */
export function AdoptionNotice({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption.notice' })
  if (!server.awaits_acceptance || !server.has_machine) return null
  const action = (
    <ButtonLink to={`/admin/servers/${server.id}`} size="small">
      {t('action')}
    </ButtonLink>
  )
  return (
    <Alert tone="info" action={action}>
      {t('message')}
    </Alert>
  )
}
