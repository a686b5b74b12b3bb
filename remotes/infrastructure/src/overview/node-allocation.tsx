import type { Overview } from '@berth/contracts'
import { Section, Table, TextLink } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNodeColumns } from '../nodes/columns.tsx'

export function NodeAllocation({ nodes, totals }: Pick<Overview, 'nodes' | 'totals'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { name, status, memory, disk, servers } = useNodeColumns()
  return (
    <Section
      title={t('overview.allocation')}
      description={
        totals.nodes > nodes.length
          ? t('overview.fullest', { shown: nodes.length, total: totals.nodes })
          : undefined
      }
      actions={<TextLink to="/admin/nodes">{t('overview.allNodes')}</TextLink>}
    >
      <Table
        label={t('overview.allocation')}
        rows={nodes}
        rowKey={(node) => node.id}
        columns={[
          name,
          { ...status, secondary: true },
          { ...memory, secondary: false },
          disk,
          { ...servers, secondary: true },
        ]}
      />
    </Section>
  )
}
