import { once } from 'node:events'
import { expect, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import type { Client } from '../../../testing/index.ts'

export function ticketPath(server: { uuid: string }) {
  return `/api/client/servers/${server.uuid}/create-console-session`
}

export function ticketFor(client: Client, server: { uuid: string }, type = 'xtermjs') {
  return client.ok('POST', ticketPath(server), { type })
}

/** Opens the socket as this client's browser would, on its own panel unless told. */
export function view(
  client: Client,
  { path, ticket }: { path: string; ticket: string },
  { panel = client.origin, origin = panel }: { panel?: string; origin?: string } = {},
) {
  const cookie = [...client.cookies].map(([name, value]) => `${name}=${value}`).join('; ')
  const protocols = ['berth.console', `ticket.${ticket}`]
  return watchSocket(new WebSocket(panel + path, protocols, { origin, headers: { cookie } }))
}

export function watchSocket(socket: WebSocket) {
  onTestFinished(() => socket.terminate())
  const ending = once(socket, 'close').then(
    ([code, reason]) => (code === 4000 ? String(reason) : code),
    (error) => error.message,
  )
  const viewer = {
    socket,
    output: '',
    ending,
    /** `ready`, or else why not. */
    outcome: Promise.race([
      ending,
      new Promise((done) => socket.once('message', () => done('ready'))),
    ]),
  }
  socket.on('message', (bytes: Buffer, isBinary) => isBinary && (viewer.output += String(bytes)))
  return viewer
}

export async function opened(client: Client, server: { uuid: string }, where = {}) {
  const viewer = view(client, await ticketFor(client, server), where)
  expect(await viewer.outcome).toBe('ready')
  return viewer
}
