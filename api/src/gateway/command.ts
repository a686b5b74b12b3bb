import { createLogger } from '../log.ts'
import { nextSignal, stopInTime } from '../processes/signals.ts'
import { readGatewayConfig } from './config.ts'
import { startGateway } from './gateway.ts'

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
