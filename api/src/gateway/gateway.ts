import cookie from '@fastify/cookie'
import { COTERM_CHECK_IN_MS, checkInCoterm } from '@berth/contracts'
import Fastify, { type FastifyInstance } from 'fastify'
import { listen } from '../http/listen.ts'
import type { Logger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import type { GatewayConfig } from './config.ts'
import { servePage } from './page.ts'
import { PanelClient, PanelError } from './panel-client.ts'
import { serveSockets } from './sockets.ts'

const CHECK_IN_DEADLINE_MS = 10_000
const REQUEST_DEADLINE_MS = 10_000
/** For pages and health checks, beside two for each console. */
const SPARE_CONNECTIONS = 100

export interface Gateway {
  url: string
  /** Why the panel did not take its latest check-in, or null if it did. */
  problem(): string | null
  stop(): Promise<void>
}

/** It has no database and no node's secret: all that it knows, the panel tells it for one console. */
export async function startGateway(config: GatewayConfig, log: Logger): Promise<Gateway> {
  const panel = new PanelClient(config)
  let failure: PanelError | null = null
  const problem = (): string | null => failure?.message ?? null

  async function checkIn(): Promise<PanelError | null> {
    failure = await panel.call(checkInCoterm, {}, CHECK_IN_DEADLINE_MS).then(
      () => null,
      (error: PanelError) => error,
    )
    return failure
  }

  const app: FastifyInstance = Fastify({
    https: config.tls,
    requestTimeout: REQUEST_DEADLINE_MS,
    bodyLimit: 1024,
    // Its consoles have said goodbye by then, and a browser's spare connection must not hold the exit.
    forceCloseConnections: true,
  })
  app.server.maxConnections = 2 * config.mostConsoles + SPARE_CONNECTIONS
  await app.register(cookie)
  await servePage(app, config)
  const visits = serveSockets(app, { config, panel, log })
  app.get('/healthz', () => ({ status: 'alive', consoles: visits.size }))
  app.get('/readyz', (_, reply) =>
    failure
      ? reply.code(503).send({ message: 'The panel does not answer, or refuses the token.' })
      : { status: 'ready' },
  )

  let timer: NodeJS.Timeout | undefined
  async function stop(): Promise<void> {
    clearInterval(timer)
    await app.close()
    await panel.close()
  }

  try {
    // Listening comes first, or the panel would show a gateway as online that cannot start.
    const url = await listen(app, config, { prefix: 'BERTH_COTERM', isTls: config.tls !== null })
    const refusal = await checkIn()
    // A panel that is down may only be starting too.
    if (refusal && !refusal.mayPass) throw new StartupError(adviceFor(refusal, config))
    timer = setInterval(() => {
      void checkIn().then((error) => error && log.warn({ cause: error.message }, 'check-in failed'))
    }, COTERM_CHECK_IN_MS)
    return { url, problem, stop }
  } catch (error) {
    await stop()
    throw error
  }
}

function adviceFor({ code, message }: PanelError, { panelUrl }: GatewayConfig): string {
  return code === 'unknown_coterm'
    ? `BERTH_COTERM_TOKEN: ${panelUrl.origin} does not know this token. Regenerate it under Coterms.`
    : `BERTH_URL: Must be the panel's own address. ${message}`
}
