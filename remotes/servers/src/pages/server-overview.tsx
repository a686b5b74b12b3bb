import type { Server } from '@berth/contracts'
import { Grid, isUsable, ServerVitals, Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { useOutletContext } from 'react-router'
import { BandwidthCard } from '../bandwidth/bandwidth-card.tsx'
import { BandwidthNotice } from '../bandwidth/bandwidth-notice.tsx'
import { History } from '../history/history.tsx'
import { BillingLink } from '../server/billing-link.tsx'
import { ConnectCard } from '../server/connect-card.tsx'
import { DetailsCard } from '../server/details-card.tsx'
import { NetworkCard } from '../server/network-card.tsx'
import { ResourcesCard } from '../server/resources-card.tsx'

export default function ServerOverviewPage(): ReactNode {
  const server = useOutletContext<Server>()
  const isReadable = isUsable(server) && server.has_machine
  return (
    <Stack gap={28}>
      <Stack>
        <BandwidthNotice server={server} action={<BillingLink />} />
        {isReadable && <ServerVitals server={server} />}
        <Grid min={400}>
          <ConnectCard server={server} />
          <NetworkCard server={server} />
        </Grid>
      </Stack>
      {isReadable && <History server={server} />}
      <Stack>
        <Grid min={400}>
          <BandwidthCard server={server} />
          <ResourcesCard server={server} />
        </Grid>
        <DetailsCard server={server} />
      </Stack>
    </Stack>
  )
}
