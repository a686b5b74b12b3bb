import { randomBytes } from 'node:crypto'
import type { WebSocket } from 'ws'
import type { ConsoleKind } from '../../drivers/consoles.ts'
import { callerId } from '../callers.ts'
import { TOKEN_ID } from '../inventory.ts'
import { Refusal } from '../refusal.ts'
import type { Simulation } from '../simulation.ts'
import { serveRfb } from './rfb.ts'
import { serveTerminal } from './termproxy.ts'
import { Tty } from './tty.ts'
import { Wire } from './wire.ts'

/** On the node's clock, whatever the pace. */
const LISTENER_LIFETIME_MS = 10_000
const TICKET_LIFETIME_MS = 40_000
const FIRST_PORT = 5900
const PORTS = 100
const POWER_CHECK_MS = 100

interface Listener {
  user: string
  vmid: number
  kind: ConsoleKind
  port: number
  ticket: string
  password: string
  openedAt: number
  isUsed: boolean
}

/** What a test can see of the consoles. */
export interface ConsoleWatch {
  /** All that reached the guest since it started. Enter is `\r`. */
  typed(vmid: number, kind: ConsoleKind): string
  /** As last sent to the serial console. */
  size(vmid: number): Tty['size']
  connected(vmid: number): number
  /** Breaks every console connection, and nothing else. */
  drop(): void
}

export class Consoles implements ConsoleWatch {
  readonly #simulation: Simulation
  readonly #ttys = new Map<string, Tty>()
  readonly #sockets = new Map<WebSocket, number>()
  #listeners: Listener[] = []

  constructor(simulation: Simulation) {
    this.#simulation = simulation
  }

  /** Succeeds for a stopped VM too: it is the connection that then ends at once. */
  listen(
    vmid: number,
    kind: ConsoleKind,
  ): Record<'user' | 'port' | 'ticket' | 'password' | 'upid', string> {
    const simulation = this.#simulation
    simulation.vm(vmid)
    const openedAt = simulation.now()
    this.#listeners = this.#listeners.filter((old) => openedAt - old.openedAt < TICKET_LIFETIME_MS)
    const port = Array.from({ length: PORTS }, (_, index) => FIRST_PORT + index).find(
      (candidate) => !this.#waitingOn(candidate),
    )
    if (port === undefined) throw new Refusal('unable to find free port (5900-6000)')

    const stamp = Math.floor(openedAt / 1000)
      .toString(16)
      .toUpperCase()
    const signed = `PVEVNC:${stamp}::${randomBytes(256).toString('base64')}`
    const hasOwnPassword = simulation.settings.version === 9 && kind === 'graphical'
    const password = hasOwnPassword ? randomBytes(6).toString('base64') : signed
    // In front, for clients that still take the ticket for the password.
    const ticket = hasOwnPassword ? `${password}:${signed}` : signed
    const user = callerId()
    this.#listeners.push({ user, vmid, kind, port, ticket, password, openedAt, isUsed: false })
    const upid = `UPID:${simulation.name}:00003000:00030000:${stamp}:vncproxy:${vmid}:${user}:`
    return { user, port: String(port), ticket, password, upid }
  }

  verify(vmid: number, port: number, ticket: string): void {
    const listener = this.#listeners.find((candidate) => candidate.ticket === ticket)
    const isValid =
      listener?.vmid === vmid &&
      listener.user === callerId() &&
      listener.port === port &&
      this.#simulation.now() - listener.openedAt < TICKET_LIFETIME_MS
    if (!isValid) throw new Refusal('permission denied - invalid PVEVNC ticket', 401)
  }

  /** Uses up a ticket's listener. Gives what will serve its socket, or null if it no longer waits. */
  claim(port: number, ticket: string): ((socket: WebSocket) => void) | null {
    const listener = this.#waitingOn(port)
    if (listener?.ticket !== ticket) return null
    listener.isUsed = true
    return (socket) => this.#serve(socket, listener)
  }

  typed(vmid: number, kind: ConsoleKind): string {
    return this.#ttyOf(vmid, kind)?.typed ?? ''
  }

  size(vmid: number): Tty['size'] {
    return this.#ttyOf(vmid, 'serial')?.size ?? null
  }

  connected(vmid: number): number {
    return [...this.#sockets.values()].filter((owner) => owner === vmid).length
  }

  drop(): void {
    for (const socket of this.#sockets.keys()) socket.terminate()
  }

  #serve(socket: WebSocket, { user, vmid, kind, ticket, password }: Listener): void {
    const wire = new Wire(socket)
    const tty = this.#ttyOf(vmid, kind)
    if (!tty) return socket.terminate()

    // Nothing else would play out a stop that has fallen due.
    const powerCheck = setInterval(() => {
      if (this.#ttyOf(vmid, kind) !== tty) socket.terminate()
    }, POWER_CHECK_MS)
    this.#sockets.set(socket, vmid)
    socket.once('close', () => {
      clearInterval(powerCheck)
      this.#sockets.delete(socket)
    })

    // Version 8 plays a release whose terminal lets no token in.
    const isLetIn = this.#simulation.settings.version === 9 || user !== TOKEN_ID
    const login = isLetIn ? `${user}:${ticket}` : null
    const served =
      kind === 'serial' ? serveTerminal(wire, tty, login) : serveRfb(wire, tty, password)
    void served.catch(() => {}).finally(() => socket.close())
  }

  #waitingOn(port: number): Listener | undefined {
    const since = this.#simulation.now() - LISTENER_LIFETIME_MS
    return this.#listeners.find((one) => one.port === port && !one.isUsed && one.openedAt > since)
  }

  /** A terminal lasts as long as the VM's process. Null while there is none. */
  #ttyOf(vmid: number, kind: ConsoleKind): Tty | null {
    const simulation = this.#simulation
    simulation.catchUp()
    const guest = simulation.findGuest(vmid)
    const key = `${vmid} ${kind} ${guest?.arrivedAt}`
    if (!guest || guest.status === 'stopped') {
      this.#ttys.delete(key)
      return null
    }
    const known = this.#ttys.get(key)
    const tty = known?.bootedAt === guest.startedAt ? known : new Tty(simulation, guest, kind)
    this.#ttys.set(key, tty)
    return tty
  }
}
