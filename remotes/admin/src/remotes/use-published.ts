import { listPublishedVersions, type ReplyOf } from '@berth/contracts'
import { type ApiError, useApiQuery } from '@berth/sdk'
import type { UseQueryResult } from '@tanstack/react-query'

/** Publishing goes past the panel, so nothing announces it. */
const REFRESH_MS = 15_000

export type PublishedQuery = UseQueryResult<ReplyOf<typeof listPublishedVersions>, ApiError>

export function usePublished(): PublishedQuery {
  return useApiQuery(listPublishedVersions, {}, { refreshEvery: REFRESH_MS })
}
