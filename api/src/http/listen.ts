import type { AddressInfo } from 'node:net'
import type { FastifyInstance } from 'fastify'
import { codeOf, messageOf } from '../errors.ts'
import { StartupError } from '../startup-error.ts'

const SWEEP_MS = 100

/** Gives an address that reaches it. `prefix` is that of the variables which an error names. */
export async function listen(
  app: FastifyInstance,
  { host, port }: { host: string; port: number },
  {
    prefix = 'BERTH',
    portVariable = `${prefix}_PORT`,
    isTls = false,
  }: { prefix?: string; portVariable?: string; isTls?: boolean } = {},
): Promise<string> {
  closeConnectionsAsTheyFinish(app)
  await app.ready()
  await app.listen({ host, port }).catch((error: unknown) => {
    const inUse = codeOf(error) === 'EADDRINUSE'
    throw new StartupError(
      inUse
        ? `Port ${port} on ${host} is in use. Stop what is using it, or set ${portVariable}.`
        : `Cannot listen on ${prefix}_HOST and ${portVariable}: ${messageOf(error)}.`,
    )
  })
  const bound = app.server.address() as AddressInfo
  const reachableAt = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host
  const authority = `${reachableAt.includes(':') ? `[${reachableAt}]` : reachableAt}:${bound.port}`
  return `${isTls ? 'https' : 'http'}://${authority}`
}

/** Node closes only those that are idle at first. One with a request under way would be kept alive. */
function closeConnectionsAsTheyFinish(app: FastifyInstance): void {
  app.addHook('preClose', (done) => {
    const sweeping = setInterval(() => app.server.closeIdleConnections(), SWEEP_MS).unref()
    app.server.once('close', () => clearInterval(sweeping))
    done()
  })
}
