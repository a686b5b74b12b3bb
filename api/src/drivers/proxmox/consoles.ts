import * as v from 'valibot'
import { type ConsoleKind, type Consoles, NoConsole, type OpenConsole } from '../consoles.ts'
import { DriverError, type MachineRef } from '../driver.ts'
import { loggedInDisplay } from '../vnc.ts'
import type { Client, Parameters } from './client.ts'
import type { ConsoleSocket } from './console-socket.ts'
import { slotsOf } from './devices.ts'
import { currentStatus, machineOf, ownConfig } from './lookup.ts'
import { parseProperties } from './property-string.ts'
import { powerOf } from './readings.ts'
import type { Config } from './replies.ts'
import { serialConsole } from './terminal.ts'

/** A port on the node that waits 10 s for one connection. */
export const Listener = v.pipe(
  v.object({
    port: v.pipe(v.union([v.number(), v.string()]), v.transform(Number), v.integer()),
    user: v.string(),
    ticket: v.string(),
    /** Older nodes use the ticket for it. */
    password: v.nullish(v.string()),
  }),
  v.transform((listener) => ({ ...listener, password: listener.password ?? listener.ticket })),
)
type Listener = v.InferOutput<typeof Listener>

/** The request that starts a listener. */
interface Proxy {
  path: string
  parameters: Parameters
}

export function consolesOf(client: Client): Consoles {
  return {
    async open(machine, kind): Promise<OpenConsole> {
      const proxy = await proxyFor(client, machine, kind)
      const listener = await client.request('POST', proxy.path, Listener, proxy.parameters)
      const socket = await client.openSocket(`${client.vmPath(machine.vmid)}/vncwebsocket`, {
        port: listener.port,
        vncticket: listener.ticket,
      })
      return logIn(socket, kind, listener, client.connection.deadlineMs)
    },
  }
}

/** The gate in front of every console: the VM is this server's, has such a console, and runs. */
export async function proxyFor(
  client: Client,
  { vmid, marker }: MachineRef,
  kind: ConsoleKind,
): Promise<Proxy> {
  // A lock, such as a backup's, does not stand in a console's way.
  const config = await ownConfig(client, { vmid, marker })
  if (machineOf(vmid, config).marker === null) {
    throw new DriverError('busy', `VM ${vmid} is being made or removed, and has no marker.`)
  }
  const { path, parameters } =
    kind === 'serial' ? terminalOf(vmid, config) : displayOf(vmid, config)
  if (powerOf(await currentStatus(client, vmid)) === 'stopped') {
    throw new NoConsole('stopped', `VM ${vmid} is not running.`)
  }
  return { path: client.vmPath(vmid) + path, parameters }
}

export function logIn(
  socket: ConsoleSocket,
  kind: ConsoleKind,
  listener: Listener,
  deadlineMs: number,
): Promise<OpenConsole> {
  return socket.logIn(deadlineMs, () =>
    kind === 'serial'
      ? serialConsole(socket, listener)
      : graphicalConsole(socket, listener.password),
  )
}

export function graphicalConsole(socket: ConsoleSocket, password: string): Promise<OpenConsole> {
  socket.keepAlive()
  return loggedInDisplay(
    {
      output: socket.output,
      write: (bytes) => socket.sendInPieces(bytes),
      close: () => socket.close(),
    },
    password,
  )
}

function displayOf(vmid: number, config: Config): Proxy {
  const display = parseProperties(config.vga)
  if ((display.get('type') ?? display.get('')) === 'none') {
    throw new NoConsole('no_display', `VM ${vmid} has no display.`)
  }
  return { path: '/vncproxy', parameters: { websocket: true } }
}

function terminalOf(vmid: number, config: Config): Proxy {
  const serial = slotsOf(config, 'serial').find((slot) => config[slot] === 'socket')
  if (!serial) throw new NoConsole('no_serial_port', `VM ${vmid} has no serial socket.`)
  return { path: '/termproxy', parameters: { serial } }
}
