import { getFirewall, type ReplyOf, type Server } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { QueryBoundary, Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { useOutletContext } from 'react-router'
import { DirectionCard } from '../firewall/direction-card.tsx'
import { EnforcementNotice } from '../firewall/enforcement-notice.tsx'
import { SaveBar } from '../firewall/save-bar.tsx'
import { SpoofingCard } from '../firewall/spoofing-card.tsx'
import { useDraft } from '../firewall/use-draft.ts'

export default function FirewallPage(): ReactNode {
  const server = useOutletContext<Server>()
  const query = useApiQuery(getFirewall, { params: { server: server.id } })
  return (
    <Stack>
      <EnforcementNotice server={server.id} />
      <QueryBoundary query={query}>
        {({ data }) => <Editor server={server} firewall={data} />}
      </QueryBoundary>
    </Stack>
  )
}

interface Props {
  server: Server
  firewall: ReplyOf<typeof getFirewall>['data']
}

function Editor({ server, firewall }: Props): ReactNode {
  const model = useDraft(server.id, firewall, firewall.own_addresses)
  return (
    <>
      <DirectionCard direction="in" model={model} />
      <DirectionCard direction="out" model={model} />
      <SaveBar model={model} />
      {!server.awaits_acceptance && (
        <SpoofingCard addresses={firewall.own_addresses} macAddress={server.limits.mac_address} />
      )}
    </>
  )
}
