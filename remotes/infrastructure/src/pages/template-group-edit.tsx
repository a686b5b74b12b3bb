import { MissingPanel } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressed } from '../templates/addressed.ts'
import { GroupPanel } from '../templates/group-panel.tsx'

export default function EditGroupPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { node, group } = useAddressed()
  if (!group) return <MissingPanel reason={t('groups.missing')} />
  return <GroupPanel key={group.id} node={node} saved={group} />
}
