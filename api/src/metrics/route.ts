import type { FastifyInstance } from 'fastify'
import { bearerTokenIn, isSameSecret } from '../http/bearer.ts'
import { Refusal } from '../http/refusals.ts'
import type { Services } from '../services.ts'

/** Not at the usual /metrics, which a published remote may have for a page. */
const PATH = '/api/metrics'

export async function serveMetrics(
  app: FastifyInstance,
  services: Services,
  token: string | null,
): Promise<void> {
  if (token === null) {
    app.get(PATH, () => Promise.reject(turnedOff()))
    return
  }
  // Only now, so that a panel without metrics does not load their library.
  const { collectMetrics } = await import('./collect.ts')
  const scrape = collectMetrics(app, services)
  app.get(PATH, async ({ headers }, reply) => {
    if (!isSameSecret(bearerTokenIn(headers) ?? '', token)) throw wrongToken()
    const { contentType, text } = await scrape()
    return reply.header('cache-control', 'no-store').type(contentType).send(text)
  })
}

function turnedOff(): Refusal {
  const message = 'Metrics are off. Set BERTH_METRICS_TOKEN to turn them on.'
  return new Refusal(404, { message, code: 'not_found' })
}

function wrongToken(): Refusal {
  const message = 'This needs BERTH_METRICS_TOKEN, as a bearer token.'
  return new Refusal(401, { message, code: 'token_unknown' }, { 'www-authenticate': 'Bearer' })
}
