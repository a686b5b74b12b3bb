import {
  CONSOLE_CLOSE_CODE,
  CONSOLE_PROTOCOL,
  CONSOLE_READY,
  CONSOLE_TICKET_PREFIX,
  type ConsoleType,
  createConsoleSession,
} from '@berth/contracts'
import { ApiError, callApi } from '@berth/sdk'
import { wayTo } from './gateway.ts'

/** The wait before each new attempt. They add up to about two minutes. */
const PAUSES_MS = [500, 1000, 2000, 4000, ...Array.from({ length: 14 }, () => 8000)]

/** A connection that is lost sooner counts as one more failed attempt. */
const STABLE_AFTER_MS = 10_000

/** A gateway whose host is gone would leave the browser waiting for minutes. */
const OPENING_MS = 10_000

const WORTH_RETRYING = [
  'dropped',
  'bad_ticket',
  'node_unreachable',
  'gateway_unavailable',
  'stopped',
]

interface Ending {
  /** A `ConsoleEnding`, perhaps a newer API's, or `refused` or `own_window`. */
  reason: string
  /** The API's own words for a refusal. */
  message?: string
}

export type ConnectionState =
  { phase: 'connecting' | 'connected' } | { phase: 'retrying' | 'closed'; ending: Ending }

interface Options {
  server: string
  type: ConsoleType
  /** Gets each socket as it becomes ready, before its first byte. */
  onSocket: (socket: WebSocket, onUsable: () => void) => void
  onState: (state: ConnectionState) => void
}

/** Connects, and does so again after every ending that may pass. Gives the function that stops it. */
export function keepConnected({ server, type, onSocket, onState }: Options): () => void {
  let isStopped = false
  let failures = 0
  let socket: WebSocket | undefined
  let timer: ReturnType<typeof setTimeout> | undefined

  async function connect(): Promise<void> {
    const { data } = await callApi(createConsoleSession, { params: { server }, body: { type } })
    if (isStopped) return
    const way = wayTo(data)
    if (way === 'own_window') return end({ reason: way })
    if (way === 'reload') return location.reload()
    const opening = new WebSocket(way.url, [CONSOLE_PROTOCOL, CONSOLE_TICKET_PREFIX + way.ticket])
    let unexplained = way.isGateway ? 'gateway_unavailable' : 'dropped'
    const patience = way.isGateway ? setTimeout(() => opening.close(), OPENING_MS) : undefined
    opening.addEventListener('open', () => {
      clearTimeout(patience)
      unexplained = 'dropped'
    })
    socket = opening
    opening.binaryType = 'arraybuffer'
    let readyAt = Number.POSITIVE_INFINITY
    opening.addEventListener('message', (event) => {
      if (isStopped || event.data !== CONSOLE_READY) return
      event.stopImmediatePropagation()
      readyAt = Date.now()
      onSocket(opening, () => isStopped || onState({ phase: 'connected' }))
    })
    opening.addEventListener('close', ({ code, reason }) => {
      clearTimeout(patience)
      if (Date.now() - readyAt > STABLE_AFTER_MS) failures = 0
      end({ reason: code === CONSOLE_CLOSE_CODE ? reason : unexplained })
    })
  }

  function attempt(): void {
    connect().catch((error: unknown) => end(endingOf(error)))
  }

  function end(ending: Ending): void {
    if (isStopped) return
    const pause = WORTH_RETRYING.includes(ending.reason) ? PAUSES_MS[failures++] : undefined
    if (pause !== undefined) timer = setTimeout(attempt, pause)
    onState({ phase: pause === undefined ? 'closed' : 'retrying', ending })
  }

  onState({ phase: 'connecting' })
  attempt()
  return () => {
    isStopped = true
    clearTimeout(timer)
    // Closing a socket that is still opening would log an error.
    if (socket?.readyState === WebSocket.CONNECTING) socket.onopen = () => socket?.close()
    else socket?.close()
  }
}

function endingOf(error: unknown): Ending {
  if (!(error instanceof ApiError)) return { reason: 'dropped' }
  if (error.code === 'node_unavailable') return { reason: 'node_unreachable' }
  if (error.status === 0 || error.status >= 500) return { reason: 'dropped' }
  return { reason: 'refused', message: error.message }
}
