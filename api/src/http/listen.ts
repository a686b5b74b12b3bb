import type { AddressInfo, Socket } from 'node:net'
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
  const sockets = new Set<Socket>()
  app.server.on('connection', (socket: Socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)))
  })
  function sweep(): void {
    app.server.closeIdleConnections()
    // Browsers open connections ahead of need, and Node waits for ever for their first request.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
  }
  app.addHook('preClose', (done) => {
    const sweeping = setInterval(sweep, SWEEP_MS).unref()
    app.server.once('close', () => clearInterval(sweeping))
    done()
  })
}
