import type { Language } from '@berth/contracts'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { FrontEnd, parseDevServers } from './front-end.ts'
import { shippedLanguages } from './languages.ts'
import type { WebOptions } from './options.ts'
import { packageRoot } from './package-root.ts'
import { sendPage } from './page.ts'
import { serveWeb } from './serve-web.ts'

export interface Web {
  frontEnd: FrontEnd
  languages: () => Promise<Language[]>
  /** For a route that answers with the panel's page, under a status of its own. */
  sendPage: (request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply>
}

/** Serves all that is not the API itself. Call it on the root instance, before any route. */
export async function registerWeb(app: FastifyInstance, options: WebOptions): Promise<Web> {
  const frontEnd = new FrontEnd({
    root: packageRoot,
    version: options.version,
    settings: options.remotes,
    devServers: parseDevServers(process.env.BERTH_DEV_SERVERS),
    onFault: (error) => app.log.error({ err: error }, 'Keeping the last good remotes'),
  })
  await serveWeb(app, frontEnd, options)
  return {
    frontEnd,
    languages: async () => shippedLanguages(await frontEnd.host()),
    sendPage: (request, reply) => sendPage(request, reply, frontEnd, options),
  }
}
