import {
  getActivityChoices,
  listActivity,
  listActivityEvents,
  listAllActivity,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { activityChoices, activityPage, loggedEvents } from './lists.ts'

export function activityRoutes({ db }: Services): Route[] {
  return [
    route(listActivity, (call) => activityPage(db, call, 'own')),
    route(getActivityChoices, async ({ actor }) => ({ data: await activityChoices(db, actor) })),
    route(listAllActivity, (call) => activityPage(db, call, 'all')),
    route(listActivityEvents, async () => ({ data: await loggedEvents(db) })),
  ]
}
