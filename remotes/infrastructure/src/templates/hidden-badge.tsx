import { Badge } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function HiddenBadge(): ReactNode {
  const { t } = useTranslation('infrastructure')
  return <Badge title={t('templates.hiddenHint')}>{t('templates.hidden')}</Badge>
}
