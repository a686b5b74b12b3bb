import {
  checkInCoterm,
  openCotermConsole,
  releaseCotermConsole,
  renewCotermConsole,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import type { ChangeFeed } from '../events/change-feed.ts'
import { callerOf } from './guard.ts'
import { openConsole } from './open-console.ts'
import { noteCheckIn } from './presence.ts'
import { release, renewAndWait } from './renew-console.ts'

export function cotermCallbackRoutes(services: Services, feed: ChangeFeed): Route[] {
  const { db } = services
  return [
    route(openCotermConsole, async ({ request, params, body }) => ({
      data: await openConsole(services, callerOf(request), params.server, body),
    })),
    route(renewCotermConsole, async ({ request, reply, params, body }) => {
      const console = { id: params.console, hasInput: body.has_input }
      const ending = await renewAndWait(services, feed, callerOf(request), console)
      // A connection that falls idle after the shutdown has begun would hold up the exit.
      if (feed.isClosed) reply.header('connection', 'close')
      return { data: { ending } }
    }),
    route(releaseCotermConsole, ({ request, params }) =>
      release(db, callerOf(request), params.console),
    ),
    route(checkInCoterm, async ({ request }) => {
      const coterm = callerOf(request)
      await noteCheckIn(db, coterm)
      return { data: { name: coterm.name } }
    }),
  ]
}
