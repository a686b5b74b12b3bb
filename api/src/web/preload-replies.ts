import { setTimeout } from 'node:timers/promises'
import { LANGUAGE_HEADER, urlFor } from '@berth/contracts'
import type { PageMatch } from '@berth/deploy'
import type { FastifyRequest } from 'fastify'
import { ENDPOINTS } from './endpoints.ts'

/** A slower reply is left for the browser to ask for, so that it cannot hold up the page. */
const PATIENCE_MS = 1000

/** Answers the page's `preload` queries as the API would answer this user, by path. */
export async function preloadReplies(
  request: FastifyRequest,
  { page, params }: PageMatch,
  locale: string,
): Promise<Record<string, unknown>> {
  const ids = new Set(page.routes.flatMap(({ preload = [] }) => preload.map(({ id }) => id)))
  // With a search string, a list's page will ask for other rows than the default ones.
  const searching = /\?./.test(request.url)
  const paths = ENDPOINTS.filter(
    ({ id, method, response }) => ids.has(id) && method === 'GET' && response,
  )
    .filter(({ query }) => !(searching && isList(query)))
    .map(({ path }) => urlFor(path, params))

  const replies: Record<string, unknown> = {}
  const answers = paths.map(async (url) => {
    const { cookie = '' } = request.headers
    const answer = await request.server.inject({
      url,
      headers: { cookie, [LANGUAGE_HEADER]: locale },
      remoteAddress: request.ip,
    })
    if (answer.statusCode === 200) replies[url] = answer.json()
  })
  await Promise.race([Promise.allSettled(answers), setTimeout(PATIENCE_MS, null, { ref: false })])
  return { ...replies }
}

function isList(query: object | undefined): boolean {
  const entries = query && 'entries' in query ? query.entries : null
  return typeof entries === 'object' && entries !== null && 'page' in entries
}
