import { randomUUID } from 'node:crypto'
import { checkInCoterm, renewCotermConsole } from '@berth/contracts'
import cookie from '@fastify/cookie'
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify'
import type { Config } from '../config.ts'
import { languageRoutes } from '../features/account/language.ts'
import { refuseUnknownRoutes, withSingleSlashes } from '../features/application/paths.ts'
import { serveConsoleSockets } from '../features/consoles/sockets.ts'
import { cotermGuard } from '../features/coterms/guard.ts'
import { gatewayOrigins } from '../features/coterms/origins.ts'
import type { ChangeFeed } from '../features/events/change-feed.ts'
import { oncePerKey } from '../features/idempotency/once.ts'
import { countRequest, rated } from '../features/limits/rated.ts'
import { RequestRates } from '../features/limits/request-rates.ts'
import { pauseGate } from '../features/recovery/gate.ts'
import { withOrdersInLine } from '../features/servers/order-line.ts'
import { previewsOf } from '../features/remotes/previews.ts'
import { startWatchingReleases } from '../features/remotes/watch.ts'
import { allRoutes } from '../features/routes.ts'
import { SessionCookies } from '../features/sessions/cookies.ts'
import { guard, identify } from '../features/sessions/guard.ts'
import { readAppearance } from '../features/settings/appearance.ts'
import { serveBrandImages } from '../features/settings/images.ts'
import { serveSignOn } from '../features/sign-on/entrance.ts'
import { TokenGate } from '../features/tokens/bearer.ts'
import { LIMITS } from '../limits.ts'
import { serveMetrics } from '../metrics/route.ts'
import type { Services } from '../services.ts'
import { VERSION } from '../version.ts'
import { registerWeb } from '../web/index.ts'
import { refuseConnection } from './client-errors.ts'
import { handleError } from './error-handler.ts'
import { serveHealth } from './health.ts'
import { acceptJsonBodies } from './json-body.ts'
import { NO_JSON_SCHEMAS } from './no-json-schemas.ts'

const CACHEABLE = /^\/(assets|branding|remotes|locales)\//
const HEARTBEATS: string[] = [checkInCoterm.path, renewCotermConsole.path]

export async function buildApp(
  services: Services,
  config: Config,
  feed: ChangeFeed,
): Promise<FastifyInstance> {
  const { db, installation } = services
  const loggerInstance: FastifyBaseLogger = services.log
  const app = Fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    requestTimeout: 60_000,
    // A proxy tries another process when a connection is refused, but would pass a 503 on.
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true },
    rewriteUrl: ({ url = '' }) => withSingleSlashes(url),
    frameworkErrors: handleError,
    clientErrorHandler: refuseConnection,
    schemaController: NO_JSON_SCHEMAS,
  })
  app.decorateRequest('actor', null)
  app.setErrorHandler(handleError)
  acceptJsonBodies(app)
  logRequests(app)
  await app.register(cookie)

  const cookies = new SessionCookies(installation.id, config.publicUrl)
  const rates = new RequestRates(services, config.rates)

  app.addHook('onRequest', (request, reply, done) => {
    // Not on assets: a shared cache could hand one user's cookie to the next.
    if (request.is404 || !CACHEABLE.test(request.url)) cookies.offerXsrfToken(request, reply)
    done()
  })

  refuseUnknownRoutes(app)

  const web = await registerWeb(app, {
    remotes: config,
    version: VERSION,
    publicUrl: config.publicUrl,
    async currentUser(request) {
      request.actor = await identify(db, cookies, request)
      await countRequest(rates, request, request.actor)
      return request.actor?.user ?? null
    },
    previews: ({ actor }) => previewsOf(db, config.environment, actor),
    gateways: (user) => gatewayOrigins(db, user),
    appearance: () => readAppearance(db),
  })

  const watch = startWatchingReleases(services, web.frontEnd)
  app.addHook('onClose', () => watch.stop())

  const tokens = new TokenGate(db)
  const once = withOrdersInLine(services.timing, oncePerKey(services))
  const routes = allRoutes(services, cookies, feed, web.frontEnd)
  for (const route of [...routes, ...languageRoutes(services, web.languages)]) {
    app.route({
      method: route.endpoint.method,
      url: route.endpoint.path,
      bodyLimit: route.endpoint.largestBody ?? LIMITS.body,
      onRequest: rated(
        rates,
        route.endpoint,
        route.endpoint.access === 'coterm'
          ? cotermGuard(services)
          : guard(db, cookies, tokens, route.endpoint),
      ),
      preParsing: pauseGate(db, route.endpoint),
      handler: (request, reply) => route.respond(request, reply, once),
    })
  }

  serveConsoleSockets(app, services, { feed, rates, cookies, publicUrl: config.publicUrl })

  serveSignOn(app, db, cookies, web)
  serveBrandImages(app, db)

  await serveMetrics(app, services, config.metricsToken)
  serveHealth(app, db)
  return app
}

/** One line a request, without its query, which may hold a search or a token. Routine is debug. */
function logRequests(app: FastifyInstance): void {
  app.addHook('onResponse', (request, reply, done) => {
    const isRoutine =
      request.method === 'GET' || HEARTBEATS.includes(request.routeOptions.url ?? '')
    const level = isRoutine && reply.statusCode < 500 ? 'debug' : 'info'
    const entry = {
      method: request.method,
      // A mail program may have encoded a link's separator.
      path: request.url.split(/\?|%3F|%23/i)[0],
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
      ip: request.ip,
      userId: request.actor?.id,
    }
    request.log[level](entry, 'request')
    done()
  })
}
