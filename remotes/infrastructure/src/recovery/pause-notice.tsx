import type { Overview } from '@berth/contracts'
import { Alert, ButtonLink } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function PauseNotice({ paused }: Pick<Overview, 'paused'>): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery' })
  if (!paused) return null
  const scope = paused === 'nodes' ? 'nodes' : 'panel'
  const action = (
    <ButtonLink to="/admin/recovery" variant="primary" size="small">
      {t('read')}
    </ButtonLink>
  )
  return (
    <Alert tone="warning" title={t(`paused.${scope}.title`)} action={action}>
      {t(`paused.${scope}.message`)}
    </Alert>
  )
}
