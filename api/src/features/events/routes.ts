import { PassThrough } from 'node:stream'
import { streamEvents } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { findSession } from '../sessions/store.ts'
import type { ChangeFeed } from './change-feed.ts'

/** Short enough that proxies keep a quiet stream open. */
const HEARTBEAT_MS = 20_000
const LARGEST_BACKLOG_BYTES = 256 * 1024

export function eventRoutes({ db }: Services, feed: ChangeFeed): Route[] {
  return [
    route(streamEvents, async ({ actor, reply }) => {
      const stream = openStream(db, feed, actor)
      await reply
        .type('text/event-stream')
        .headers({ 'x-accel-buffering': 'no', connection: 'close' })
        .send(stream)
      stream.destroy()
    }),
  ]
}

function openStream(db: Database, feed: ChangeFeed, actor: SessionActor): PassThrough {
  const stream = new PassThrough()

  function write(text: string): void {
    if (stream.writableLength > LARGEST_BACKLOG_BYTES) stream.destroy()
    if (stream.writable) stream.write(`${text}\n\n`)
  }

  /** The stream lasts only while its session does, with the role that it was opened under. */
  async function checkSession(): Promise<void> {
    const session = await findSession(db, { id: actor.sessionId }).catch(() => null)
    if (session?.user.root_admin !== actor.user.root_admin) stream.end()
  }

  write('retry: 2000')
  const unsubscribe = feed.subscribe({
    onChange({ userId, forEveryone, lostAccess, ...change }): void {
      const own = userId === actor.id
      if (lostAccess && !actor.user.root_admin) change.removed = true
      const isPublic = forEveryone || change.resource === 'settings'
      if (own || isPublic || actor.user.root_admin) write(`data: ${JSON.stringify(change)}`)
      if (own && change.resource === 'user') void checkSession()
    },
    onEnd: () => stream.end(),
  })
  const heartbeat = setInterval(() => {
    write(':')
    void checkSession()
  }, HEARTBEAT_MS)

  return stream.once('close', () => {
    clearInterval(heartbeat)
    unsubscribe()
  })
}
