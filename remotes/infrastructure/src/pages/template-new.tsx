import { MissingPanel } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressed } from '../templates/addressed.ts'
import { TemplatePanel } from '../templates/template-panel.tsx'

export default function NewTemplatePage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { node, group } = useAddressed()
  if (!group) return <MissingPanel reason={t('groups.missing')} />
  return <TemplatePanel node={node} group={group} />
}
