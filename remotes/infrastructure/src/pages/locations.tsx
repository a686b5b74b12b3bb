import { type Location, listLocations } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  EmptyState,
  Muted,
  NameCell,
  Page,
  QueryTable,
  useListState,
  usePanelRoutes,
} from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { MapPin, Pencil, Plus, Trash2 } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { CopyableId } from '../copyable-id.tsx'
import { CountLink } from '../count-link.tsx'
import { useDeleteLocation } from '../locations/use-delete-location.ts'

export default function LocationsPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const list = useListState()
  const query = useApiQuery(listLocations, { query: list.query })
  const panels = usePanelRoutes('/admin/locations')
  const remove = useDeleteLocation()
  const create = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('locations.create')}
    </ButtonLink>
  )
  return (
    <Page title={t('locations.title')} description={t('locations.description')} actions={create}>
      <QueryTable
        label={t('locations.title')}
        searchLabel={t('locations.search')}
        query={query}
        list={list}
        rowKey={(row) => row.id}
        rowName={(row) => row.short_code}
        columns={[
          {
            header: t('locations.shortCode'),
            sort: 'short_code',
            cell: (row) => <NameCell to={panels.to(row.id)} name={row.short_code} />,
          },
          {
            header: t('fields.id'),
            secondary: true,
            cell: (row) => <CopyableId id={row.id} name={row.short_code} />,
          },
          {
            header: t('fields.description'),
            wrap: true,
            secondary: true,
            cell: (row) => row.description ?? <Muted />,
          },
          {
            header: t('nodes.title'),
            sort: 'nodes_count',
            align: 'right',
            cell: (row) => <Count of="nodes" location={row} />,
          },
          {
            header: t('servers.title'),
            sort: 'servers_count',
            align: 'right',
            cell: (row) => <Count of="servers" location={row} />,
          },
        ]}
        rowMenu={(row) => [
          { label: t('edit'), icon: Pencil, to: panels.to(row.id) },
          { label: t('delete'), icon: Trash2, danger: true, onSelect: () => remove(row) },
        ]}
        empty={
          <EmptyState
            icon={MapPin}
            title={t('locations.empty.title')}
            message={t('locations.empty.message')}
            action={create}
          />
        }
      />
      <Outlet />
    </Page>
  )
}

function Count({ of, location }: { of: 'nodes' | 'servers'; location: Location }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const count = location[`${of}_count`]
  return (
    <CountLink
      count={count}
      to={`/admin/${of}?location_id=${location.id}`}
      label={t(`locations.${of}In`, { count, name: location.short_code })}
    />
  )
}
