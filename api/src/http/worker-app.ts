import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify'
import type { Config } from '../config.ts'
import { serveMetrics } from '../metrics/route.ts'
import type { Services } from '../services.ts'
import { handleError } from './error-handler.ts'
import { serveHealth } from './health.ts'
import { NO_JSON_SCHEMAS } from './no-json-schemas.ts'

/** All that a worker answers: how it is doing. */
export async function buildWorkerApp(services: Services, config: Config): Promise<FastifyInstance> {
  const loggerInstance: FastifyBaseLogger = services.log
  const app = Fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    requestTimeout: 10_000,
    bodyLimit: 1024,
    schemaController: NO_JSON_SCHEMAS,
  })
  app.setErrorHandler(handleError)
  await serveMetrics(app, services, config.metricsToken)
  serveHealth(app, services.db)
  return app
}
