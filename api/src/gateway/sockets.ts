import { setMaxListeners } from 'node:events'
import { type IncomingMessage, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import {
  CONSOLE_PROTOCOL,
  type ConsoleEnding,
  COTERM_SOCKET_PATH,
  LARGEST_CONSOLE_MESSAGE_BYTES,
} from '@berth/contracts'
import type { FastifyInstance } from 'fastify'
import { type WebSocket, WebSocketServer } from 'ws'
import { BERTH_DIALECT, type Dialect, hangUp, ticketIn } from '../features/consoles/relay.ts'
import { readViewerToken, type ViewerClaims } from '../features/coterms/viewer-token.ts'
import { declineUpgrade } from '../http/decline-upgrade.ts'
import type { Logger } from '../log.ts'
import type { GatewayConfig } from './config.ts'
import { PROXMOX_DIALECTS } from './dialects.ts'
import { TOKEN_COOKIE } from './page.ts'
import type { PanelClient } from './panel-client.ts'
import { hostVisit } from './visit.ts'

interface Parts {
  config: GatewayConfig
  panel: PanelClient
  log: Logger
}

/** Serves `/ws`. Gives the visits that are under way. */
export function serveSockets(
  app: FastifyInstance,
  { config, panel, log }: Parts,
): ReadonlySet<Promise<void>> {
  const visits = new Set<Promise<void>>()
  const stopping = new AbortController()
  setMaxListeners(0, stopping.signal)
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: LARGEST_CONSOLE_MESSAGE_BYTES,
    handleProtocols: (offered) =>
      [CONSOLE_PROTOCOL, 'binary'].find((name) => offered.has(name)) ?? false,
  })

  function host(viewer: WebSocket, claims: ViewerClaims, dialect: Dialect): void {
    if (visits.size >= config.mostConsoles) {
      log.warn('refused a console: BERTH_COTERM_MAX_CONSOLES are open')
      return hangUp(viewer, 'gateway_unavailable')
    }
    // With no greeting to wait for, it may speak before the console is there to listen.
    if (!dialect.greeting) viewer.pause()
    const visit = hostVisit({ panel, log, viewer, claims, dialect, stopping: stopping.signal })
      .catch((err: unknown): ConsoleEnding => {
        log.error({ err }, 'a console failed')
        return 'dropped'
      })
      .then((ending) => hangUp(viewer, ending))
      .finally(() => visits.delete(visit))
    visits.add(visit)
  }

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const accept = (serve: (viewer: WebSocket) => void): void =>
      // After a broken or oversized frame, the socket closes itself with the right code.
      sockets.handleUpgrade(request, socket, head, (viewer) => serve(viewer.on('error', () => {})))

    // Berth's page cannot read the status of a failed upgrade, so it gets the reason of a close.
    const offered = ticketIn(request)
    if (offered !== '') {
      const claims = await readViewerToken(config.token, offered)
      if (typeof claims !== 'string') return accept((viewer) => host(viewer, claims, BERTH_DIALECT))
      log.warn(`refused an ${claims} token`)
      const ending = claims === 'expired' ? 'bad_ticket' : 'gateway_unavailable'
      return accept((viewer) => hangUp(viewer, ending))
    }

    const cookie = app.parseCookie(request.headers.cookie ?? '')[TOKEN_COOKIE]
    if (!cookie) return refuse(socket, 401)
    if (isForeign(request)) return refuse(socket, 403)
    const claims = await readViewerToken(config.token, cookie)
    if (typeof claims === 'string') return refuse(socket, 400)
    accept((viewer) => host(viewer, claims, PROXMOX_DIALECTS[claims.console_type]))
  }

  app.server.on('upgrade', (request, socket, head) => {
    const isOurs = request.url?.split('?')[0] === COTERM_SOCKET_PATH
    if (!isOurs) return declineUpgrade(app.server, request, socket, head)
    socket.on('error', () => {})
    upgrade(request, socket, head).catch((err: unknown) => {
      log.error({ err }, 'an upgrade failed')
      socket.destroy()
    })
  })

  app.addHook('preClose', async () => {
    sockets.close()
    for (const viewer of sockets.clients) hangUp(viewer, 'dropped')
    stopping.abort()
    await Promise.all(visits)
  })
  return visits
}

/** A browser sends the cookie for any page of the same site, such as a customer's on a subdomain. */
function isForeign({ headers: { origin, host } }: IncomingMessage): boolean {
  return origin !== undefined && URL.parse(origin)?.host !== (host ?? null)
}

function refuse(socket: Duplex, status: number): void {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0`
  socket.end(`${head}\r\n\r\n`, () => socket.destroy())
}
