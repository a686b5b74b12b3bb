import { getServer } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Page,
  QueryBoundary,
  RestartNotice,
  ServerPower,
  ServerStatusBadge,
  SimulatedBadge,
} from '@berth/ui'
import type { ReactNode } from 'react'
import { Outlet, useParams } from 'react-router'
import { AdoptionNotice } from '../server/adoption-notice.tsx'
import { StatusGate } from '../server/status-gate.tsx'

export default function ServerLayout(): ReactNode {
  const { server: id = '' } = useParams()
  const query = useApiQuery(getServer, { params: { server: id } })
  return (
    <QueryBoundary key={id} query={query}>
      {({ data: server }) => (
        <Page
          title={server.name}
          description={server.description ?? server.hostname}
          badges={
            <>
              <ServerStatusBadge server={server} />
              {server.simulated && <SimulatedBadge />}
            </>
          }
          actions={<ServerPower server={server} />}
        >
          <StatusGate server={server}>
            <AdoptionNotice server={server} />
            <RestartNotice server={server} />
            <Outlet context={server} />
          </StatusGate>
        </Page>
      )}
    </QueryBoundary>
  )
}
