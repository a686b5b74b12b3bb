import type { Endpoint, ReplyOf, RequestOf } from '@berth/contracts'
import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query'
import type { ApiError } from './api-error.ts'
import { host } from './connection.ts'
import type { EndpointReference } from './declaration.ts'
import { send } from './http.ts'
import type { QuerySubject } from './query-client.ts'
import { isBackgroundFetch } from './refresh.ts'
import { forgetFailure, isStateUrl } from './unavailable.ts'
import { type RequestParts, urlOf } from './urls.ts'

interface QueryDefinition<Reply> {
  queryKey: readonly [id: string, url: string]
  queryFn: () => Promise<Reply>
  initialData: () => Reply | undefined
  initialDataUpdatedAt: number
  meta: QuerySubject
}

export type ApiQueryOptions<E extends Endpoint> = Pick<
  UseQueryOptions<ReplyOf<E>, ApiError>,
  'enabled' | 'placeholderData' | 'staleTime' | 'refetchOnWindowFocus' | 'refetchOnReconnect'
> &
  Pick<QuerySubject, 'refreshEvery' | 'server'>

const PAGE_LOADED_AT = Date.now()

/** Options for the query client. The cached value is the raw reply. */
export function apiQuery<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E>,
): QueryDefinition<ReplyOf<E>> {
  const { id, path, reads = [] } = endpoint
  return referenceQuery({ id, path, reads }, request as RequestParts)
}

/** Reads an endpoint, and keeps the reply current for as long as it is on screen. */
export function useApiQuery<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E>,
  options?: ApiQueryOptions<E>,
): UseQueryResult<ReplyOf<E>, ApiError> {
  const definition = apiQuery(endpoint, request)
  const { refreshEvery, server = definition.meta.server, ...queryOptions } = options ?? {}
  const meta = { ...definition.meta, refreshEvery, server }
  const result = useQuery<ReplyOf<E>, ApiError>({ ...definition, ...queryOptions, meta })
  const { url } = definition.meta
  if (!isStateUrl(url)) return result
  return {
    ...result,
    refetch: (refetchOptions) => {
      forgetFailure(url)
      return result.refetch(refetchOptions)
    },
  }
}

/** As `apiQuery`, for an endpoint known only by its reference. Both share one cache entry. */
export function referenceQuery<Reply>(
  { id, path, reads }: EndpointReference,
  request: RequestParts = {},
): QueryDefinition<Reply> {
  const url = urlOf(path, request)
  const server = path.includes(':server') ? String(request.params?.server) : undefined
  return {
    queryKey: [id, url],
    queryFn: () => send({ method: 'GET', url, background: isBackgroundFetch() }) as Promise<Reply>,
    initialData: () => takeInlinedReply(url) as Reply | undefined,
    initialDataUpdatedAt: PAGE_LOADED_AT,
    meta: { url, reads, server },
  }
}

/** Only once: after the cache has dropped an entry, the page's copy is long out of date. */
function takeInlinedReply(url: string): unknown {
  const { replies } = host().boot
  const reply = replies[url]
  delete replies[url]
  return reply
}
