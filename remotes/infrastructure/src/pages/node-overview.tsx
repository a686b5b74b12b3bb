import { Grid, Page, SimulatedBadge, Stack, TextLink } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { MaintenanceBadge } from '../moves/maintenance-badge.tsx'
import { MaintenanceButton } from '../moves/maintenance-button.tsx'
import { MaintenanceCard } from '../moves/maintenance-card.tsx'
import { ClusterCard } from '../nodes/cluster-card.tsx'
import { EmulationAlert } from '../nodes/emulation-alert.tsx'
import { LimitationsCard } from '../nodes/limitations-card.tsx'
import { AllocationCard, ConnectionCard, HypervisorCard } from '../nodes/node-cards.tsx'
import { NodeVitals } from '../nodes/node-vitals.tsx'
import { OfflineAlert } from '../nodes/offline-alert.tsx'
import { useNode } from '../nodes/use-node.ts'
import { CreateServerLink } from '../servers/create-server-link.tsx'

export default function NodeOverviewPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  return (
    <Page
      title={node.name}
      description={
        <TextLink to={`/admin/locations/${node.location_id}`}>
          {t('nodes.inLocation', { location: node.location_short_code })}
        </TextLink>
      }
      badges={
        <>
          <MaintenanceBadge node={node} />
          {node.simulated && <SimulatedBadge />}
        </>
      }
      actions={
        <>
          <MaintenanceButton node={node} />
          {!node.maintenance && <CreateServerLink node={node.id} />}
        </>
      }
    >
      <Stack>
        <OfflineAlert node={node} />
        <EmulationAlert node={node} />
        {node.maintenance && <MaintenanceCard node={node.id} />}
        <NodeVitals node={node} />
        <Grid min={340}>
          <AllocationCard node={node} of="memory" />
          <AllocationCard node={node} of="disk" />
        </Grid>
        <Grid min={340}>
          <ConnectionCard node={node} />
          <HypervisorCard node={node} />
        </Grid>
        <LimitationsCard node={node} />
        {node.cluster_name && <ClusterCard node={node} />}
      </Stack>
    </Page>
  )
}
