import { ActionCard, Page, SimulatedBadge } from '@berth/ui'
import { Trash2 } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Navigate } from 'react-router'
import { NodeSettingsForm } from '../nodes/node-settings-form.tsx'
import { useDeleteNode } from '../nodes/use-delete-node.ts'
import { useNode } from '../nodes/use-node.ts'

export default function NodeSettingsPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const remove = useDeleteNode()
  const [deleted, setDeleted] = useState(false)
  // The form goes first, or it would ask about unsaved changes to a node that is gone.
  if (deleted) return <Navigate to="/admin/nodes" replace />
  return (
    <Page
      title={t('nodes.settings.title')}
      description={t('nodes.settings.description', { name: node.name })}
      badges={node.simulated && <SimulatedBadge />}
    >
      <NodeSettingsForm node={node} />
      <ActionCard
        title={t('nodes.delete.verb')}
        description={t('nodes.delete.hint')}
        actions={[
          {
            label: t('nodes.delete.verb'),
            icon: Trash2,
            danger: true,
            onSelect: () => remove(node).then(setDeleted),
          },
        ]}
      />
    </Page>
  )
}
