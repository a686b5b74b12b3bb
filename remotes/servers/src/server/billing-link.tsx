import { useSiteConfiguration } from '@berth/sdk'
import { ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** For what only the provider can change. Nothing unless it has set a billing link. */
export function BillingLink(): ReactNode {
  const { t } = useTranslation('servers')
  const url = useSiteConfiguration().billing_url
  if (!url) return null
  return (
    <ButtonLink to={url} target="_blank" rel="noreferrer" size="small">
      {t('billing')}
    </ButtonLink>
  )
}
