import type { Server } from '@berth/contracts'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'

/** Why the settings of the page's server cannot be changed, if they cannot. */
export function useReadOnlyReason(): string | undefined {
  const { t } = useTranslation('servers')
  const server = useOutletContext<Partial<Server> | null | undefined>()
  return server?.awaits_acceptance ? t('adopted.reason') : undefined
}
