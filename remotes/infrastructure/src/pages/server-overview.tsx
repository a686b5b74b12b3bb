import { Grid, isUsable, ServerPower, ServerVitals } from '@berth/ui'
import type { ReactNode } from 'react'
import { AdoptionReview } from '../adoption/review-card.tsx'
import { AddressesCard, ResourcesCard, SummaryCard } from '../server/server-cards.tsx'
import { useServer } from '../server/use-server.ts'
import { OperationCard } from '../server/operation-card.tsx'

export default function ServerOverviewPage(): ReactNode {
  const { server, actions, removing } = useServer()
  const { status, suspended, has_machine } = server
  const usable = isUsable(server) && !suspended && has_machine
  const operation = <OperationCard server={server} actions={actions} />
  // Steps lead the page while they decide the server's fate, and close it afterwards.
  const isLasting = server.operation?.finished_at === null && server.operation.kind !== 'power'
  const stepsFirst =
    (status !== null && status !== 'suspended') || isLasting || !!server.operation?.failure
  return (
    <>
      {usable && <ServerPower server={server} />}
      {/* The API refuses to read the state from the moment that a deletion starts. */}
      {usable && !removing && <ServerVitals server={server} />}
      {stepsFirst && operation}
      <AdoptionReview server={server} />
      <Grid min={340}>
        <SummaryCard server={server} />
        <ResourcesCard server={server} />
      </Grid>
      <Grid min={340}>
        <AddressesCard server={server} />
        {!stepsFirst && operation}
      </Grid>
    </>
  )
}
