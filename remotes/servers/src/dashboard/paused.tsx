import { useCurrentUser } from '@berth/sdk'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** A restore ends every session, so this is the first thing that everyone sees after one. */
export function Paused(): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'dashboard.paused' })
  const { root_admin: isAdmin } = useCurrentUser()
  const action = (
    <ButtonLink to="/admin/recovery" variant="primary" size="small">
      {t('action')}
    </ButtonLink>
  )
  return (
    <Alert tone="warning" title={t('title')} action={isAdmin && action}>
      {t(isAdmin ? 'admin' : 'message')}
    </Alert>
  )
}
