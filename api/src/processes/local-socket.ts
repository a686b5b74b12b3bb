/**
 * Only one process can open the embedded database, so commands ask the running panel, by HTTP over
 * a socket in the data folder. Whoever may use the socket could read that folder anyway.
 */

import { once } from 'node:events'
import { chmod, mkdtemp, rm, symlink } from 'node:fs/promises'
import { createServer, type IncomingMessage, request } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { MINUTE } from '../durations.ts'
import { codeOf, reasonOf } from '../errors.ts'
import type { Logger } from '../log.ts'
import type { Stoppable } from '../repeat.ts'
import { StartupError } from '../startup-error.ts'

const SOCKET = 'panel.sock'
/** On macOS. Linux allows 107, and both cut a longer path short without a word. */
const LONGEST_PATH = 103
const PATIENCE_MS = 10 * MINUTE

/** Call it while holding the database, which proves any socket already there to be a dead panel's. */
export async function serveLocally(
  dataDir: string,
  log: Logger,
  answers: Record<string, () => Promise<Buffer>>,
): Promise<Stoppable> {
  const socket = join(dataDir, SOCKET)
  const server = createServer(({ url = '' }, response) => {
    const answer = Object.entries(answers).find(([name]) => url === `/${name}`)?.[1]
    void (answer?.() ?? Promise.reject(new Error('it does not know this command'))).then(
      (reply) => response.end(reply),
      (error: unknown) => response.writeHead(500).end(reasonOf(error)),
    )
  })
  try {
    await rm(socket, { force: true })
    await byShortPath(dataDir, (path) => once(server.listen(path), 'listening'))
    await chmod(socket, 0o600)
  } catch (err) {
    log.warn({ err, socket }, 'cannot listen for commands, so a backup needs the panel stopped')
  }
  return {
    async stop(): Promise<void> {
      server.close().closeAllConnections()
      await rm(socket, { force: true })
    },
  }
}

/** Null if no panel listens. */
export async function askPanel(dataDir: string, command: string): Promise<Buffer | null> {
  try {
    const connection = await byShortPath(dataDir, async (path) => {
      const opening = connect(path)
      await once(opening, 'connect')
      return opening
    })
    connection.setTimeout(PATIENCE_MS, () => connection.destroy(new Error('it does not answer')))
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method: 'POST', path: `/${command}`, createConnection: () => connection }
      request(options, resolve).on('error', reject).end()
    })
    const reply = await buffer(response)
    if (response.statusCode !== 200) throw new Error(reply.toString())
    return reply
  } catch (error) {
    if (['ENOENT', 'ECONNREFUSED'].includes(codeOf(error))) return null
    throw new StartupError(`Asking the running panel in ${dataDir} failed: ${reasonOf(error)}.`)
  }
}

async function byShortPath<T>(dataDir: string, open: (path: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(join(dataDir, SOCKET)) <= LONGEST_PATH) return open(join(dataDir, SOCKET))
  // Not TMPDIR, which may be just as long.
  const detour = await mkdtemp('/tmp/berth-')
  try {
    await symlink(dataDir, join(detour, 'data'))
    return await open(join(detour, 'data', SOCKET))
  } finally {
    await rm(detour, { recursive: true })
  }
}
