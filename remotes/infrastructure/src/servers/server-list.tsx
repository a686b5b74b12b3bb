import { type AdminServer, listAdminServers, MOST_BULK_SERVERS } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Copyable,
  EmptyState,
  Inline,
  Mono,
  Muted,
  NameCell,
  SelectableTable,
  ServerStatusBadge,
  SimulatedBadge,
  Stack,
  useListState,
  useSelection,
} from '@berth/ui'
import { Server } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { AwaitingBadge } from '../adoption/awaiting-badge.tsx'
import { BulkActions } from './bulk-actions.tsx'
import { BulkReport, type BulkResult } from './bulk-report.tsx'
import { CreateServerLink, type ServerScope } from './create-server-link.tsx'
import {
  LocationFilter,
  NodeFilter,
  PlanFilter,
  PoolFilter,
  StatusFilter,
  UserFilter,
} from './server-filters.tsx'
import { useServerActions } from './use-server-actions.ts'

/** All servers, or those of one node or user. */
export function ServerList({ node, user }: ServerScope): ReactNode {
  const { t } = useTranslation('infrastructure')
  const list = useListState({
    filters: ['location_id', 'node_id', 'user_id', 'status', 'plan_id', 'address_pool_id'],
  })
  const query = useApiQuery(listAdminServers, {
    query: {
      ...list.query,
      include: 'user,node',
      'filter[node_id]': node ?? list.filters.node_id,
      'filter[user_id]': user ?? list.filters.user_id,
    },
  })
  const { actionsFor } = useServerActions()
  const selection = useSelection<AdminServer>((server) => server.uuid)
  const [result, setResult] = useState<BulkResult>()
  return (
    <Stack>
      {result && <BulkReport result={result} onDismiss={() => setResult(undefined)} />}
      <SelectableTable
        selection={selection}
        most={MOST_BULK_SERVERS}
        actions={<BulkActions selection={selection} onDone={setResult} />}
        label={t('servers.title')}
        searchLabel={t('servers.search')}
        query={query}
        list={list}
        filters={
          <>
            {/* The row has no room for it, except for whoever comes from a location. */}
            {list.filters.location_id && <LocationFilter list={list} />}
            {!node && <NodeFilter list={list} />}
            {!user && <UserFilter list={list} label={t('fields.owner')} />}
            <StatusFilter list={list} />
            <PlanFilter list={list} />
            <PoolFilter list={list} />
          </>
        }
        rowKey={(server) => server.uuid}
        rowName={(server) => server.name}
        columns={[
          { header: t('fields.name'), sort: 'name', cell: nameOf },
          { header: t('fields.status'), cell: statusOf },
          !user && { header: t('fields.owner'), secondary: true, cell: ownerOf },
          !node && { header: t('fields.node'), secondary: true, cell: nodeOf },
          {
            header: t('fields.vmid'),
            sort: 'vmid',
            secondary: true,
            cell: (server) => <Mono>{server.vmid}</Mono>,
          },
          { header: t('fields.address'), secondary: true, cell: addressOf },
        ]}
        rowMenu={(server) => {
          const { clientView, suspension, destroy, forget } = actionsFor(server)
          return [clientView, suspension, 'separator', destroy, forget]
        }}
        empty={
          <EmptyState
            icon={Server}
            title={t('servers.empty.title')}
            message={t('servers.empty.message')}
            action={<CreateServerLink node={node} user={user} />}
          />
        }
      />
    </Stack>
  )
}

function nameOf(server: AdminServer): ReactNode {
  const { uuid_short, name, hostname, simulated } = server
  return (
    <NameCell
      to={`/admin/servers/${uuid_short}`}
      name={name}
      detail={hostname}
      badge={
        server.awaits_acceptance ? (
          <AwaitingBadge server={server} />
        ) : (
          simulated && <SimulatedBadge />
        )
      }
    />
  )
}

/** A status that names an operation would hide a suspension. */
function statusOf(server: AdminServer): ReactNode {
  const hidesSuspension = server.suspended && server.status !== 'suspended'
  return (
    <Inline gap={4}>
      <ServerStatusBadge server={server} />
      {hidesSuspension && <ServerStatusBadge server={{ status: 'suspended' }} />}
    </Inline>
  )
}

function ownerOf({ user }: AdminServer): ReactNode {
  return (
    user && (
      <NameCell
        to={`/admin/users/${user.data.id}`}
        name={user.data.name}
        detail={user.data.email}
      />
    )
  )
}

function nodeOf({ node, location }: AdminServer): ReactNode {
  return (
    node && (
      <NameCell
        to={`/admin/nodes/${node.data.id}`}
        name={node.data.name}
        detail={location.short_code}
      />
    )
  )
}

function addressOf({ limits: { addresses } }: AdminServer): ReactNode {
  const primary = addresses.ipv4[0] ?? addresses.ipv6[0]
  return primary ? <Copyable text={primary.address} /> : <Muted />
}
