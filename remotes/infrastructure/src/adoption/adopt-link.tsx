import { ButtonLink } from '@berth/ui/core'
import { Import } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function AdoptLink({ node }: { node: number }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <ButtonLink to={`/admin/nodes/${node}/servers/adopt`} icon={Import}>
      {t('adoption.title')}
    </ButtonLink>
  )
}
