import type { Query } from '@tanstack/react-query'
import { useActivity } from './activity.ts'
import { isAboutServer, queryClient, subjectOf } from './query-client.ts'
import { holdBack, refresh } from './refresh.ts'
import { type RequestParts, urlOf } from './urls.ts'

const SETTLE_MS = 150
/** Ample for a page to leave, however busy the browser is. */
const LEAVING_MS = 5000

/** One item by its id. A server is the exception: it stays until its deletion has run. */
const GONE_AT_ONCE = /\/:(?!server$)\w+$/

/**
 * A deleted item's page stays up until the next one has loaded, and would get a 404 if it asked for
 * the item meanwhile. So the item's queries are not refreshed until that page has had time to leave.
 */
export async function whileDeleting<T>(
  path: string,
  { params }: RequestParts,
  call: () => Promise<T>,
): Promise<T> {
  const isOfItem = itemMatcher(path, params)
  const release = holdBack(isOfItem)
  const page = location.pathname

  function releaseOnceIdle(): void {
    if (useActivity.getState().openCalls > 0) return void setTimeout(releaseOnceIdle, SETTLE_MS)
    release()
    // A page that stays, as a server's does while its deletion runs, catches up.
    if (location.pathname === page) refresh(isOfItem)
    else markStale()
  }

  function markStale(): void {
    void queryClient.invalidateQueries({ predicate: isOfItem, refetchType: 'none' })
  }

  let isGone = false
  try {
    const reply = await call()
    isGone = GONE_AT_ONCE.test(path)
    return reply
  } finally {
    if (isGone) markStale()
    setTimeout(isGone ? release : releaseOnceIdle, isGone ? LEAVING_MS : SETTLE_MS)
  }
}

function itemMatcher(path: string, params: RequestParts['params']): (query: Query) => boolean {
  const itemUrl = urlOf(path, { params })
  // A server has queries under two audiences' paths.
  if (path.endsWith(':server')) return (query) => isAboutServer(query, String(params?.server))
  return (query) => {
    const { url = '' } = subjectOf(query)
    return `${url.split('?')[0]}/`.startsWith(`${itemUrl}/`)
  }
}
