import { useCurrentUser } from '@berth/sdk'
import { EmptyState } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Plus, Server } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { BillingLink } from './billing-link.tsx'

export function NoServers(): ReactNode {
  const { t } = useTranslation('servers')
  const isAdmin = useCurrentUser().root_admin
  return (
    <EmptyState
      icon={Server}
      title={t('none.title')}
      message={t(isAdmin ? 'none.admin' : 'none.customer')}
      action={
        isAdmin ? (
          <ButtonLink to="/admin/servers/new" variant="primary" icon={Plus}>
            {t('none.create')}
          </ButtonLink>
        ) : (
          <BillingLink />
        )
      }
    />
  )
}
