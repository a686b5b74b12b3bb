/** Joins a viewer's WebSocket to a console. It knows nothing of users, tickets or the database. */
import type { IncomingMessage } from 'node:http'
import {
  CONSOLE_CLOSE_CODE,
  CONSOLE_READY,
  CONSOLE_TICKET_PREFIX,
  type ConsoleEnding,
  consoleResizeSchema,
} from '@berth/contracts'
import * as v from 'valibot'
import type { WebSocket } from 'ws'
import type { OpenConsole } from '../../drivers/consoles.ts'

/** How long a viewer gets to acknowledge the close. */
const FAREWELL_MS = 2000

const ResizeMessage = v.pipe(v.string(), v.parseJson(), consoleResizeSchema)

/** How a viewer's messages are framed. */
export interface Dialect {
  /** Sent before the console's first byte. */
  greeting?: string
  /** Null for a message that makes no sense. */
  deliver(console: OpenConsole, message: Buffer, isBinary: boolean): Promise<void> | null
}

export const BERTH_DIALECT: Dialect = {
  greeting: CONSOLE_READY,
  deliver: (console, message, isBinary) =>
    isBinary ? console.write(message) : resize(console, message),
}

/** What the viewer offers among its subprotocols, or an empty text. */
export function ticketIn({ headers }: IncomingMessage): string {
  const offered = headers['sec-websocket-protocol']?.split(',').map((name) => name.trim())
  const protocol = offered?.find((name) => name.startsWith(CONSOLE_TICKET_PREFIX))
  return protocol?.slice(CONSOLE_TICKET_PREFIX.length) ?? ''
}

/** Resolves when either side is gone. The console is then closed; the viewer is left to `hangUp`. */
export function relay(
  viewer: WebSocket,
  console: OpenConsole,
  keepaliveMs: number,
  dialect = BERTH_DIALECT,
): Promise<void> {
  if (viewer.readyState !== viewer.OPEN || console.output.destroyed) {
    return Promise.resolve(console.close())
  }
  if (dialect.greeting) viewer.send(dialect.greeting)
  forwardOutput(console, viewer)
  forwardInput(viewer, console, dialect)
  dropWhenSilent(viewer, keepaliveMs)
  viewer.once('close', () => console.close())
  return new Promise((resolve) => console.output.once('close', resolve))
}

/** Nothing is relayed afterwards, even for a viewer that ignores it. The first reason stands. */
export function hangUp(viewer: WebSocket, ending: ConsoleEnding): void {
  if (viewer.readyState === viewer.CLOSED) return
  const timer = setTimeout(() => viewer.terminate(), FAREWELL_MS)
  viewer.once('close', () => clearTimeout(timer))
  viewer.resume()
  if (viewer.readyState === viewer.OPEN) viewer.close(CONSOLE_CLOSE_CODE, ending)
}

/** One chunk at a time, so that a slow viewer slows the node down instead of filling memory. */
function forwardOutput({ output }: OpenConsole, viewer: WebSocket): void {
  output.on('data', (bytes: Buffer) => {
    output.pause()
    viewer.send(bytes, () => output.resume())
  })
  output.resume()
}

function forwardInput(viewer: WebSocket, console: OpenConsole, dialect: Dialect): void {
  let unsent = 0
  viewer.on('message', (message: Buffer, isBinary) => {
    if (viewer.readyState !== viewer.OPEN) return
    const sent = dialect.deliver(console, message, isBinary)
    if (!sent) return hangUp(viewer, 'bad_message')
    unsent++
    viewer.pause()
    void sent.then(() => {
      if (--unsent === 0) viewer.resume()
    })
  })
  viewer.resume()
}

function resize(console: OpenConsole, message: Buffer): Promise<void> | null {
  const size = v.safeParse(ResizeMessage, message.toString())
  return size.success ? console.resize(size.output.cols, size.output.rows) : null
}

/** The pings also keep proxies from closing a quiet console. */
function dropWhenSilent(viewer: WebSocket, keepaliveMs: number): void {
  let unanswered = 0
  const timer = setInterval(
    () => (++unanswered > 2 ? viewer.terminate() : viewer.ping()),
    keepaliveMs,
  )
  viewer.on('pong', () => (unanswered = 0)).once('close', () => clearInterval(timer))
}
