import { setTimeout } from 'node:timers/promises'
import { LANGUAGE_HEADER } from '@berth/contracts'
import type { BootData } from '@berth/sdk/boot'
import type { Preload } from '@berth/sdk/declaration'
import { type PageAddress, readPreloads } from '@berth/sdk/preloads'
import type { FastifyRequest } from 'fastify'
import { ENDPOINTS } from './endpoints.ts'

export type FirstReplies = Pick<BootData, 'replies' | 'hasLateReplies'>

/** A slower reply is left for the browser to ask for, so that it cannot hold up the page. */
const PATIENCE_MS = 1000

const READABLE = new Map(
  ENDPOINTS.filter(({ method, response }) => method === 'GET' && response).map(({ id, path }) => [
    id,
    path,
  ]),
)

/** Answers a page's `preload` queries as the API would answer this user, by URL. */
export async function preloadReplies(
  request: FastifyRequest,
  preloads: readonly Preload[],
  address: PageAddress,
  locale: string,
): Promise<FirstReplies> {
  const headers = { cookie: request.headers.cookie ?? '', [LANGUAGE_HEADER]: locale }
  const replies: Record<string, unknown> = {}
  const answers = new Map<string, Promise<unknown>>()

  async function ask(url: string): Promise<unknown> {
    const answer = await request.server.inject({ url, headers, remoteAddress: request.ip })
    if (answer.statusCode === 200) replies[url] = answer.json()
    return replies[url]
  }

  const known = preloads.filter(({ id, path }) => READABLE.get(id) === path)
  const reading = readPreloads(known, address, async (_preload, _request, url) => {
    if (!answers.has(url)) answers.set(url, ask(url))
    return answers.get(url)
  })
  const hasLateReplies = await Promise.race([
    Promise.allSettled([reading]).then(() => false),
    setTimeout(PATIENCE_MS, true, { ref: false }),
  ])
  return { replies: { ...replies }, hasLateReplies }
}
