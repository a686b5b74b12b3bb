import type { getRelease, ReplyOf } from '@berth/contracts'
import type { EndpointReference } from '@berth/sdk/declaration'
import { referenceQuery } from '@berth/sdk/host'
import { useQuery } from '@tanstack/react-query'
import { boot } from '../boot.ts'

// The compiler checks it against the contracts, whose schemas stay out of the first load.
const RELEASE: Pick<typeof getRelease, keyof EndpointReference> = {
  id: 'release.get',
  path: '/api/client/release',
  reads: ['release'],
}

/** The id of the release that a page load would get now, or null if this tab runs that one. */
export function useOtherRelease({ askNow = false } = {}): string | null {
  const query = referenceQuery<ReplyOf<typeof getRelease>>(RELEASE)
  const { data } = useQuery({
    ...query,
    meta: { ...query.meta, echoed: true },
    initialData: { data: { id: boot.release } },
    staleTime: Infinity,
    refetchOnMount: askNow ? 'always' : true,
  })
  return data.data.id === boot.release ? null : data.data.id
}
