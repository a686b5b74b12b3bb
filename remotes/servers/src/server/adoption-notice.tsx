import type { Server } from '@berth/contracts'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing unless the server was adopted, and its provider has yet to accept it. */
export function AdoptionNotice({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'adopted' })
  if (!server.awaits_acceptance) return null
  return (
    <Alert tone="info" title={t('title')}>
      {t('message')}
    </Alert>
  )
}
