import { COUNTED_STATES, listServers } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { ListFilter, NameCell, Page, QueryTable, ServerStatusBadge, useListState } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { BandwidthMeter } from '../bandwidth/bandwidth-meter.tsx'
import { Place, PrimaryAddress, Size } from '../server/facts.tsx'
import { NoServers } from '../server/no-servers.tsx'
import { Unreachable } from '../server/unreachable.tsx'

export default function ServersPage(): ReactNode {
  const { t } = useTranslation('servers')
  const list = useListState({ filters: ['state'] })
  const query = useApiQuery(listServers, { query: list.query })
  return (
    <Page title={t('list.title')} description={t('list.description')}>
      <Unreachable servers={query.data?.data ?? []} query={query} />
      <QueryTable
        label={t('list.title')}
        searchLabel={t('list.search')}
        filters={
          <ListFilter
            list={list}
            name="state"
            label={t('list.status')}
            options={COUNTED_STATES.map((value) => ({ value, label: t(`list.states.${value}`) }))}
          />
        }
        query={query}
        list={list}
        rowKey={(server) => server.id}
        columns={[
          {
            header: t('list.name'),
            sort: 'name',
            cell: ({ id, name, hostname }) => (
              <NameCell to={`/servers/${id}`} name={name} detail={hostname} />
            ),
          },
          { header: t('list.status'), cell: (server) => <ServerStatusBadge server={server} /> },
          {
            header: t('list.address'),
            secondary: true,
            cell: (server) => <PrimaryAddress server={server} />,
          },
          {
            header: t('list.location'),
            secondary: true,
            cell: (server) => <Place server={server} />,
          },
          {
            header: t('list.resources'),
            secondary: true,
            cell: (server) => <Size server={server} />,
          },
          {
            header: t('bandwidth.title'),
            secondary: true,
            cell: (server) => <BandwidthMeter server={server} />,
          },
        ]}
        empty={<NoServers />}
      />
    </Page>
  )
}
