import { MissingPanel } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressed } from '../templates/addressed.ts'
import { TemplatePanel } from '../templates/template-panel.tsx'

export default function EditTemplatePage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { node, group, template } = useAddressed()
  if (!group || !template) return <MissingPanel reason={t('templates.missing')} />
  return <TemplatePanel key={template.id} node={node} group={group} saved={template} />
}
