import { listNodes } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, ListFilter, Page, QueryTable, useListState } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { HardDrive, Layers, Plus, Settings, Trash2 } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNodeColumns } from '../nodes/columns.tsx'
import { useDeleteNode } from '../nodes/use-delete-node.ts'
import { LocationFilter } from '../servers/server-filters.tsx'

export default function NodesPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const list = useListState({ filters: ['location_id', 'state'] })
  const query = useApiQuery(listNodes, { query: list.query })
  const columns = useNodeColumns()
  const remove = useDeleteNode()
  const states = [
    { value: 'online', label: t('nodes.health.online') },
    { value: 'offline', label: t('nodes.health.offline') },
    { value: 'maintenance', label: t('maintenance.inMaintenance') },
  ]
  const add = (
    <ButtonLink to="/admin/nodes/new" variant="primary" icon={Plus}>
      {t('nodes.add')}
    </ButtonLink>
  )
  return (
    <Page title={t('nodes.title')} description={t('nodes.description')} actions={add}>
      <QueryTable
        label={t('nodes.title')}
        searchLabel={t('nodes.search')}
        query={query}
        list={list}
        filters={
          <>
            <LocationFilter list={list} />
            <ListFilter list={list} name="state" label={t('fields.status')} options={states} />
          </>
        }
        columns={Object.values(columns)}
        rowKey={(node) => node.id}
        rowName={(node) => node.name}
        rowMenu={(node) => [
          { label: t('servers.create'), icon: Plus, to: `/admin/servers/new?node=${node.id}` },
          { label: t('templates.title'), icon: Layers, to: `/admin/nodes/${node.id}/templates` },
          {
            label: t('nodes.settings.title'),
            icon: Settings,
            to: `/admin/nodes/${node.id}/settings/general`,
          },
          'separator',
          { label: t('delete'), icon: Trash2, danger: true, onSelect: () => remove(node) },
        ]}
        empty={
          <EmptyState
            icon={HardDrive}
            title={t('nodes.empty.title')}
            message={t('nodes.empty.message')}
            action={add}
          />
        }
      />
    </Page>
  )
}
