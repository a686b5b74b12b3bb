import { listLocations } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, formatNumber, Muted, Page, QueryTable, useListState } from '@berth/ui'
import { MapPin } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { serversPerNode } from '../density.ts'

export default function OverviewPage(): ReactNode {
  const { t } = useTranslation('sample-remote')
  const list = useListState()
  const query = useApiQuery(listLocations, { query: list.query })
  return (
    <Page title={t('title')} description={t('description')}>
      <QueryTable
        label={t('title')}
        searchLabel={t('search')}
        query={query}
        list={list}
        rowKey={(row) => row.id}
        rowName={(row) => row.short_code}
        columns={[
          { header: t('location'), sort: 'short_code', cell: (row) => row.short_code },
          {
            header: t('servers'),
            sort: 'servers_count',
            align: 'right',
            cell: (row) => formatNumber(row.servers_count),
          },
          { header: t('perNode'), align: 'right', cell: (row) => serversPerNode(row) ?? <Muted /> },
        ]}
        empty={<EmptyState icon={MapPin} title={t('none')} message={t('noneHint')} />}
      />
    </Page>
  )
}
