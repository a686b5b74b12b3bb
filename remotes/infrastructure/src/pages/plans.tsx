import { listPlans } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  EmptyState,
  formatBytes,
  NameCell,
  Page,
  QueryTable,
  useListState,
  usePanelRoutes,
} from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Copy, Package, Pencil, Plus, Trash2 } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { CopyableId } from '../copyable-id.tsx'
import { CountLink } from '../count-link.tsx'
import { useDeletePlan } from '../plans/use-delete-plan.ts'

export default function PlansPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const list = useListState()
  const query = useApiQuery(listPlans, { query: list.query })
  const panels = usePanelRoutes('/admin/plans')
  const remove = useDeletePlan()
  const create = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('plans.create')}
    </ButtonLink>
  )
  return (
    <Page title={t('plans.title')} description={t('plans.description')} actions={create}>
      <QueryTable
        label={t('plans.title')}
        searchLabel={t('plans.search')}
        query={query}
        list={list}
        rowKey={(row) => row.id}
        rowName={(row) => row.name}
        columns={[
          {
            header: t('fields.name'),
            sort: 'name',
            cell: (row) => (
              <NameCell
                to={panels.to(row.id)}
                name={row.name}
                detail={row.description ?? undefined}
              />
            ),
          },
          { header: t('fields.id'), cell: (row) => <CopyableId id={row.id} name={row.name} /> },
          {
            header: t('fields.cpu'),
            sort: 'cpu',
            secondary: true,
            cell: ({ limits }) => t('servers.vcpus', { count: limits.cpu }),
          },
          {
            header: t('fields.memory'),
            sort: 'memory',
            secondary: true,
            cell: ({ limits }) => formatBytes(limits.memory),
          },
          {
            header: t('fields.disk'),
            sort: 'disk',
            secondary: true,
            cell: ({ limits }) => formatBytes(limits.disk),
          },
          {
            header: t('plans.bandwidth'),
            secondary: true,
            cell: ({ limits: { bandwidth } }) =>
              bandwidth === null ? t('unlimited') : formatBytes(bandwidth),
          },
          {
            header: t('servers.addresses'),
            secondary: true,
            cell: ({ limits }) =>
              t('plans.addresses', { ipv4: limits.ipv4_count, ipv6: limits.ipv6_count }),
          },
          {
            header: t('servers.title'),
            sort: 'servers_count',
            align: 'right',
            cell: ({ id, name, servers_count: count }) => (
              <CountLink
                count={count}
                to={`/admin/servers?plan_id=${id}`}
                label={t('plans.serversOn', { count, name })}
              />
            ),
          },
        ]}
        rowMenu={(row) => [
          { label: t('edit'), icon: Pencil, to: panels.to(row.id) },
          { label: t('plans.duplicate'), icon: Copy, to: panels.to(`${row.id}/duplicate`) },
          'separator',
          { label: t('delete'), icon: Trash2, danger: true, onSelect: () => remove(row) },
        ]}
        empty={
          <EmptyState
            icon={Package}
            title={t('plans.empty.title')}
            message={t('plans.empty.message')}
            action={create}
          />
        }
      />
      <Outlet />
    </Page>
  )
}
