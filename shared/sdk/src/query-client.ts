import type { Change, Resource } from '@berth/contracts'
import { type Query, QueryClient } from '@tanstack/react-query'

const DEDUPLICATION_MS = 2000
const FOCUS_THROTTLE_MS = 5000
/** A page that was visited during this working day shows at once. */
const KEPT_MS = 8 * 3_600_000
const SHORT_ID_LENGTH = 8

/** What every query made by the SDK says of itself. */
export type QuerySubject = {
  url: string
  reads: readonly Resource[]
  /** If it is about one server: that server's id, by default the one in its path. */
  server?: string
  /** Milliseconds, for a reply that changes without being announced. */
  refreshEvery?: number
  /** The API announces its changes again 10 s later, for pages whose stream was still opening. */
  echoed?: true
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: DEDUPLICATION_MS,
      gcTime: KEPT_MS,
      // A failure shows at once, and polling.ts tries again behind it.
      retry: false,
      // What has just failed on the way to a page is shown by it, not asked for twice.
      retryOnMount: ({ state }) => Date.now() - state.errorUpdatedAt > DEDUPLICATION_MS,
      // The panel may be on a network that the browser calls offline.
      networkMode: 'always',
      refetchOnReconnect: true,
      refetchOnWindowFocus: ({ state }) => Date.now() - state.dataUpdatedAt > FOCUS_THROTTLE_MS,
    },
    mutations: { networkMode: 'always' },
  },
})

export function subjectOf(query: Query): Partial<QuerySubject> {
  return query.meta ?? {}
}

export function concerns(change: Change, query: Query): boolean {
  const { reads, server } = subjectOf(query)
  if (!reads?.includes(change.resource)) return false
  return !change.server || !server || isAboutServer(query, change.server)
}

/** Either side may name the server by UUID or by short id. */
export function isAboutServer(query: Query, id: string): boolean {
  const short = (either?: string): string | undefined =>
    either?.slice(0, SHORT_ID_LENGTH).toLowerCase()
  return short(subjectOf(query).server) === short(id)
}

export function isSlowConnection(): boolean {
  const { connection } = navigator as { connection?: { effectiveType?: string } }
  return connection?.effectiveType?.endsWith('2g') ?? false
}
