import { once } from 'node:events'
import { WebSocket } from 'ws'
import { ConsoleSocket, KEEPALIVE_MS } from './console-socket.ts'
import { failureOf, LARGEST_REPLY_MIB } from './failures.ts'
import { type Address, authorityOf, openVerifiedSocket } from './tls.ts'

interface Upgrade {
  /** Below `/api2/json`, with its query. */
  path: string
  headers: Record<string, string>
  /** What an error must not quote. */
  secrets: string[]
}

/** The certificate is checked first. The socket lasts until either side closes, or `closing` aborts. */
export async function dialSocket(
  address: Address,
  closing: AbortSignal,
  { path, headers, secrets }: Upgrade,
): Promise<ConsoleSocket> {
  const { host, port, deadlineMs } = address
  const verified = await openVerifiedSocket(address, closing)
  const webSocket = new WebSocket(`wss://${authorityOf(host, port)}/api2/json${path}`, 'binary', {
    // The system's probes find a node that has died without closing.
    createConnection: () => verified.setKeepAlive(true, KEEPALIVE_MS).setTimeout(deadlineMs),
    headers,
    handshakeTimeout: deadlineMs,
    maxPayload: LARGEST_REPLY_MIB * 2 ** 20,
    perMessageDeflate: false,
  })
  const socket = new ConsoleSocket(webSocket)
  const end = (): void => socket.close()
  closing.addEventListener('abort', end)
  webSocket.once('close', () => closing.removeEventListener('abort', end))
  try {
    await once(webSocket, 'open', { signal: closing })
    return socket
  } catch (error) {
    end()
    throw failureOf(address, error, false, secrets)
  }
}
