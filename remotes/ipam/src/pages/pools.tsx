import { listAddressPools } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, QueryTable, useListState, usePanelRoutes } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Network, Pencil, Plus, Trash2, Upload } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { usePoolColumns } from '../pools/columns.tsx'
import { IpamPage } from '../pools/ipam-page.tsx'
import { usePoolDeletion } from '../pools/use-pool-deletion.ts'

export default function PoolsPage(): ReactNode {
  const { t } = useTranslation('ipam')
  const panels = usePanelRoutes('/admin/ipam')
  const list = useListState()
  const query = useApiQuery(listAddressPools, { query: list.query })
  const columns = usePoolColumns()
  const remove = usePoolDeletion()
  const create = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('pool.create')}
    </ButtonLink>
  )
  return (
    <IpamPage actions={create}>
      <QueryTable
        label={t('pools.title')}
        searchLabel={t('pools.search')}
        query={query}
        list={list}
        columns={columns}
        rowKey={(pool) => pool.id}
        rowName={(pool) => pool.name}
        rowMenu={(pool) => [
          { label: t('add.title'), icon: Plus, to: `/admin/ipam/${pool.id}/addresses/new` },
          { label: t('import.open'), icon: Upload, to: `/admin/ipam/${pool.id}/addresses/import` },
          { label: t('pool.edit'), icon: Pencil, to: panels.to(`${pool.id}/edit`) },
          'separator',
          {
            label: t('pool.delete'),
            icon: Trash2,
            danger: true,
            onSelect: () => void remove(pool),
          },
        ]}
        empty={
          <EmptyState
            icon={Network}
            title={t('pools.none')}
            message={t('pools.noneHint')}
            action={create}
          />
        }
      />
      <Outlet />
    </IpamPage>
  )
}
