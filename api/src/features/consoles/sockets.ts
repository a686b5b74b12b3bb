import type { IncomingMessage } from 'node:http'
import { CONSOLE_PROTOCOL, LARGEST_CONSOLE_MESSAGE_BYTES } from '@berth/contracts'
import type { FastifyInstance } from 'fastify'
import { type WebSocket, WebSocketServer } from 'ws'
import { declineUpgrade } from '../../http/decline-upgrade.ts'
import type { Services } from '../../services.ts'
import type { ChangeFeed } from '../events/change-feed.ts'
import type { RequestRates } from '../limits/request-rates.ts'
import type { SessionCookies } from '../sessions/cookies.ts'
import { hangUp, ticketIn } from './relay.ts'
import { hostVisit } from './visit.ts'

const SOCKET_PATH = /^\/api\/client\/servers\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\/console$/

interface Surroundings {
  feed: ChangeFeed
  rates: RequestRates
  cookies: SessionCookies
  publicUrl: URL | null
}

export function socketPathOf(serverUuid: string): string {
  return `/api/client/servers/${serverUuid}/console`
}

/**
 * Only a foreign origin is refused over HTTP. A page cannot read the status of a failed upgrade,
 * so every other refusal is the reason of a close.
 */
export function serveConsoleSockets(
  app: FastifyInstance,
  services: Services,
  { feed, rates, cookies, publicUrl }: Surroundings,
): void {
  const { log } = services
  const visits = new Set<Promise<void>>()
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LARGEST_CONSOLE_MESSAGE_BYTES,
    handleProtocols: (offered) => offered.has(CONSOLE_PROTOCOL) && CONSOLE_PROTOCOL,
    verifyClient({ req: { headers } }, answer): void {
      const { origin = '', host } = headers
      const isOurs = origin === publicUrl?.origin || URL.parse(origin)?.host === (host ?? null)
      if (!isOurs)
        log.warn({ origin, host }, 'refused a console: its origin is not BERTH_URL or the Host')
      answer(isOurs, 403)
    },
  })

  async function welcome(
    viewer: WebSocket,
    request: IncomingMessage,
    serverUuid: string,
  ): Promise<void> {
    // After a broken or oversized frame, the socket closes itself with the right code.
    viewer.on('error', () => {})
    const sessionToken =
      cookies.sessionToken({ cookies: app.parseCookie(request.headers.cookie ?? '') }) ?? ''
    try {
      hangUp(
        viewer,
        await hostVisit(services, { feed, rates }, viewer, {
          sessionToken,
          ticket: ticketIn(request),
          serverUuid,
        }),
      )
    } catch (err) {
      log.error({ err }, 'a console failed')
      hangUp(viewer, 'dropped')
    }
  }

  app.server.on('upgrade', (request, socket, head) => {
    const serverUuid = SOCKET_PATH.exec(request.url ?? '')?.[1]
    if (!serverUuid) return declineUpgrade(app.server, request, socket, head)
    sockets.handleUpgrade(request, socket, head, (viewer) => {
      const visit = welcome(viewer, request, serverUuid).finally(() => visits.delete(visit))
      visits.add(visit)
    })
  })

  app.addHook('preClose', async () => {
    sockets.close()
    for (const viewer of sockets.clients) hangUp(viewer, 'dropped')
    await Promise.all(visits)
  })
}
