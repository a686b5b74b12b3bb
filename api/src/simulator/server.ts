/** The HTTP manners of pveproxy: authentication, encodings, and errors in the reason phrase. */
import { EventEmitter, once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { createServer, type Server } from 'node:https'
import { Socket } from 'node:net'
import type { Duplex } from 'node:stream'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { WebSocketServer } from 'ws'
import { authenticate, type Caller, serveAs } from './callers.ts'
import { Refusal } from './refusal.ts'
import { addressee, type ApiRequest, dispatch, type Route } from './router.ts'
import type { Simulation } from './simulation.ts'

const BASE_PATH = /^\/api2\/json(?=\/)/
const LARGEST_BODY_BYTES = 512 * 1024
const LARGEST_FRAME_BYTES = 128 * 1024
const BAD_TOKEN_DELAY_MS = 3000

export class ApiServer {
  readonly #simulation: Simulation
  readonly #routes: Route[]
  readonly #server: Server
  readonly #sockets = new Set<Socket>()
  readonly #observers = new EventEmitter()
  readonly #webSockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_FRAME_BYTES })

  constructor(simulation: Simulation, routes: Route[]) {
    this.#simulation = simulation
    this.#routes = routes
    this.#server = createServer(simulation.certificate, (incoming, response) => {
      this.#serve(incoming, response).catch((error: unknown) => this.#refuse(response, error))
    })
    this.#server.on('upgrade', (incoming, socket, head) => {
      socket.on('error', () => {})
      this.#upgrade(incoming, socket, head).catch((error: unknown) => {
        socket.end(`HTTP/1.1 ${error instanceof Refusal ? error.status : 500} Refused\r\n\r\n`)
      })
    })
    this.#server.on('connection', (socket) => {
      if (!(socket instanceof Socket)) return
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)))
      if (simulation.troubles.isOffline || simulation.troubles.isHidden) socket.resetAndDestroy()
    })
  }

  /** Gives the port that it got. */
  async listen(port: number): Promise<number> {
    await once(this.#server.listen(port, this.#simulation.member.host), 'listening')
    const address = this.#server.address()
    return typeof address === 'object' && address ? address.port : port
  }

  onRequest(observer: (request: ApiRequest) => void): () => void {
    this.#observers.on('request', observer)
    return () => void this.#observers.off('request', observer)
  }

  dropConnections(): void {
    for (const socket of this.#sockets) socket.destroy()
  }

  reloadCertificate(): void {
    this.#server.setSecureContext(this.#simulation.certificate)
    this.dropConnections()
  }

  async close(): Promise<void> {
    this.#simulation.close()
    const closed = new Promise((resolve) => this.#server.close(resolve))
    this.dropConnections()
    await closed
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const simulation = this.#simulation
    const request = await readRequest(incoming)
    this.#observers.emit('request', request)

    const caller = authenticate(simulation, incoming, request)
    if (!caller) {
      await sleep(simulation.paced(BAD_TOKEN_DELAY_MS), undefined, { ref: false })
      response.writeHead(401, 'authentication failure').end()
      return
    }

    const effect = simulation.troubles.takeForRequest(`${request.method} ${request.path}`)
    if (effect?.kind === 'refuse') return this.#refuse(response, effect.refusal, effect.withMessage)
    if (effect?.kind === 'hang') await effect.until
    // A caller that has given up must not change the node long after.
    if (incoming.socket.destroyed) return

    const data = await this.#dispatch(caller, request)
    if (effect?.kind !== 'lose_reply') this.#send(response, 200, 'OK', { data: data ?? null })
    else if (effect.how === 'drop') incoming.socket.destroy()
    else response.writeHead(596, 'Connection timed out').end()
  }

  async #upgrade(incoming: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const simulation = this.#simulation
    const request = await readRequest(incoming)
    this.#observers.emit('request', request)
    const caller = authenticate(simulation, incoming, request)
    if (!caller) throw new Refusal('authentication failure', 401)
    if (!request.path.endsWith('/vncwebsocket')) throw new Refusal('unable to upgrade', 501)
    if (incoming.headers['sec-websocket-protocol'] !== 'binary') throw new Refusal('bad protocol')

    const effect = simulation.troubles.takeForRequest(`${request.method} ${request.path}`)
    if (effect?.kind === 'refuse') throw effect.refusal
    if (effect?.kind === 'hang') await effect.until
    await this.#dispatch(caller, request)
    const { port, vncticket = '' } = request.parameters
    const serve = addressee(simulation, request.path).consoles.claim(Number(port), vncticket)
    // The ticket is good, but nothing listens on its port any more.
    if (!serve) return void socket.destroy()
    this.#webSockets.handleUpgrade(incoming, socket, head, serve)
  }

  #dispatch(caller: Caller, request: ApiRequest): Promise<unknown> {
    const simulation = this.#simulation
    return serveAs(simulation, caller, request, () => dispatch(simulation, this.#routes, request))
  }

  #refuse(
    response: ServerResponse,
    error: unknown,
    withMessage = this.#simulation.settings.version === 9,
  ): void {
    const { status, message, errors } =
      error instanceof Refusal ? error : new Refusal(String(error))
    const reason = message.replace(/\n.*/s, '').replace(/[^ -~]/g, '?')
    if (status >= 595) {
      response.writeHead(status, reason).end()
      return
    }
    this.#send(response, status, reason, {
      data: null,
      errors,
      message: withMessage ? `${message}\n` : undefined,
    })
  }

  #send(response: ServerResponse, status: number, reason: string, body: object): void {
    const json = this.#simulation.troubles.jsonOf(body)
    const headers = {
      'content-type': 'application/json;charset=UTF-8',
      'content-length': Buffer.byteLength(json),
    }
    response.writeHead(status, reason, headers).end(json)
  }
}

async function readRequest(incoming: IncomingMessage): Promise<ApiRequest> {
  const { method = 'GET', url = '/', headers } = incoming
  const length = Number(headers['content-length'] ?? 0)
  if (headers['transfer-encoding'])
    throw new Refusal('chunked transfer encoding not supported', 501)
  if (length > LARGEST_BODY_BYTES) throw new Refusal('for data too large', 501)
  if (length > 0 && method !== 'POST' && method !== 'PUT') {
    throw new Refusal(`Unexpected content for method '${method}'`, 501)
  }
  const { pathname, searchParams } = new URL(url, 'https://localhost')
  if (!BASE_PATH.test(pathname)) throw new Refusal(`no such file '${pathname}'`, 501)
  const form = new URLSearchParams(length > 0 ? await text(incoming) : '')
  return {
    method,
    path: pathname.replace(BASE_PATH, ''),
    parameters: Object.fromEntries([...searchParams, ...form]),
  }
}
