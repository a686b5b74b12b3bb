import type { Duplex } from 'node:stream'
import { createWebSocketStream, type WebSocket } from 'ws'
import { DriverError } from '../driver.ts'

/** Proxmox drops a connection at a frame over 128 KiB. This leaves room for the terminal's prefix. */
const LARGEST_PIECE_BYTES = 64 * 1024
export const KEEPALIVE_MS = 30_000

/** A node's console WebSocket, as a stream of bytes. */
export class ConsoleSocket {
  readonly output: Duplex
  readonly #socket: WebSocket

  constructor(socket: WebSocket) {
    this.#socket = socket
    const output = createWebSocketStream(socket)
    // Readers need to know only that it is over.
    this.output = output.on('error', () => {}).once('end', () => output.destroy())
  }

  send(frame: Buffer | string): Promise<void> {
    return new Promise((resolve) => this.#socket.send(frame, { binary: true }, () => resolve()))
  }

  /** Queues every piece at once, so that no other message can come between them. */
  async sendInPieces(bytes: Buffer, wrap = (piece: Buffer): Buffer => piece): Promise<void> {
    const sent: Promise<void>[] = []
    for (let at = 0; at < bytes.length; at += LARGEST_PIECE_BYTES) {
      sent.push(this.send(wrap(bytes.subarray(at, at + LARGEST_PIECE_BYTES))))
    }
    await Promise.all(sent)
  }

  /** With `message`, or else with pings. */
  keepAlive(message?: string): void {
    const timer = setInterval(() => {
      if (message === undefined) this.#socket.ping()
      else void this.send(message)
    }, KEEPALIVE_MS)
    this.output.once('close', () => clearInterval(timer))
  }

  /** Closes the socket if the login fails, or takes longer than the deadline. */
  async logIn<T>(deadlineMs: number, login: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined
    const late = new Promise<never>((_, reject) => {
      const message = `The console did not finish its login within ${deadlineMs} ms.`
      timer = setTimeout(() => reject(new DriverError('unreachable', message)), deadlineMs)
    })
    try {
      return await Promise.race([login(), late])
    } catch (error) {
      this.close()
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  close(): void {
    this.output.destroy()
  }
}
