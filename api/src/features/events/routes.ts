import { PassThrough } from 'node:stream'
import { streamEvents } from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import { LIMITS, noteRefusal } from '../../limits.ts'
import type { Services } from '../../services.ts'
import type { Actor } from '../sessions/actor.ts'
import { asHeardBy, concernsStanding, mayGoOn } from './audience.ts'
import type { ChangeFeed } from './change-feed.ts'
import { type Place, takePlace } from './places.ts'

/** How long a reader gets to take the rest of a stream that has ended. */
const FAREWELL_MS = 2000

export function eventRoutes(services: Services, feed: ChangeFeed): Route[] {
  return [
    route(streamEvents, async ({ actor, reply }) => {
      const place = await takePlace(services, actor.id)
      const stream = openStream(services, feed, actor, place)
      // This never settles if the reader leaves first. Fastify then destroys the stream itself.
      await reply
        .type('text/event-stream')
        .headers({ 'x-accel-buffering': 'no', connection: 'close' })
        .send(stream)
      stream.destroy()
    }),
  ]
}

function openStream(
  { db, timing }: Services,
  feed: ChangeFeed,
  actor: Actor,
  place: Place,
): PassThrough {
  const stream = new PassThrough()

  function write(text: string): void {
    if (!stream.writable) return
    if (stream.writableLength <= LIMITS.backlog) return void stream.write(`${text}\n\n`)
    noteRefusal('backlog')
    stream.destroy()
  }

  /** A reader that has stalled would otherwise keep its place, and hold up the process's exit. */
  function end(): void {
    stream.end()
    setTimeout(() => stream.destroy(), FAREWELL_MS).unref()
  }

  async function endUnless(condition: Promise<boolean>): Promise<void> {
    if (!(await condition.catch(() => false))) end()
  }

  write('retry: 2000')
  const unsubscribe = feed.subscribe({
    onChange(change): void {
      const heard = asHeardBy(actor, change)
      if (heard) write(`data: ${JSON.stringify(heard)}`)
      if (concernsStanding(actor, change)) void endUnless(mayGoOn(db, actor))
      // Its list of servers is out of date now, and it reconnects with the new one.
      if (heard?.removed && actor.token?.servers) end()
    },
    onEnd: end,
  })
  // It may have been lost since the request was let in, with nobody listening yet.
  void endUnless(mayGoOn(db, actor))
  const heartbeat = setInterval(() => {
    write(':')
    void endUnless(mayGoOn(db, actor))
    void endUnless(place.renew())
  }, timing.streamHeartbeat)

  return stream.once('close', () => {
    clearInterval(heartbeat)
    unsubscribe()
    void place.release()
  })
}
