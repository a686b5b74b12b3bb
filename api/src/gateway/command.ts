import { createLogger } from '../log.ts'
import { nextSignal, stopInTime } from '../signals.ts'
import { readGatewayConfig } from './config.ts'
import { startGateway } from './gateway.ts'

export const GATEWAY_SETTINGS = `
Settings come from the environment:
  BERTH_URL                  the panel's address (or CONVOY_URL)
  BERTH_COTERM_TOKEN         token_id|token, from the panel's Coterms page (or COTERM_TOKEN)
  BERTH_COTERM_HOST, BERTH_COTERM_PORT
                             where to listen (0.0.0.0 and 2115)
  BERTH_COTERM_TLS_CERT, BERTH_COTERM_TLS_KEY
                             PEM files, to serve TLS without a proxy
  BERTH_COTERM_MAX_CONSOLES  how many may be open at once (500)
The panel serves the guide at /docs/coterms.`

/** `berth coterm`: runs until SIGINT or SIGTERM, then closes its consoles and exits. */
export async function runGateway(): Promise<void> {
  const config = readGatewayConfig(process.env)
  const log = createLogger(config.logLevel)
  const signalled = nextSignal()
  const gateway = await startGateway(config, log)
  const problem = gateway.problem()
  const link = problem
    ? `${problem} It keeps trying.`
    : `It has checked in with ${config.panelUrl.origin}`
  process.stdout.write(`\nThe coterm is ready at ${gateway.url}\n${link}\n\n`)
  await stopInTime(await signalled, log, gateway.stop)
}
