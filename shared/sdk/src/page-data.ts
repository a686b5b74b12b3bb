import type { Preload } from './declaration.ts'
import { type PageAddress, readPreloads } from './preloads.ts'
import { referenceQuery } from './queries.ts'
import { queryClient } from './query-client.ts'

/** After this long the page shows without its data, and says what it is waiting for. */
const PATIENCE_MS = 3000

/** Fetches what a page needs and the cache lacks, so that the page can appear whole. Never fails. */
export function loadPageData(preloads: readonly Preload[], address: PageAddress): Promise<void> {
  const wanted = preloads.filter(({ directOnly }) => !directOnly)
  const loading = readPreloads(wanted, address, (preload, request) =>
    queryClient.ensureQueryData(referenceQuery(preload, request)).catch(() => undefined),
  )
  return Promise.race([loading, new Promise<void>((giveUp) => setTimeout(giveUp, PATIENCE_MS))])
}
