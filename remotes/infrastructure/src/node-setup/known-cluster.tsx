import { discoverNodes } from '@berth/contracts'
import { callApi } from '@berth/sdk'
import { QueryBoundary } from '@berth/ui'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Review } from './review.tsx'

/** Through a member that is already a node: Proxmox shows a token's secret only once. */
export function KnownCluster({ node }: { node: number }): ReactNode {
  const access = { node_id: node }
  const query = useQuery({
    queryKey: [discoverNodes.id, access],
    queryFn: () => callApi(discoverNodes, { body: access }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    retry: false,
  })
  return (
    <QueryBoundary query={query}>
      {({ data }) => <Review visit={{ access, discovery: data }} />}
    </QueryBoundary>
  )
}
