import {
  checkFinding,
  correctFinding,
  dismissFinding,
  keepGrownDisk,
  listFindings,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { checkAgain, correctNow, dismiss, keepDisk } from './actions.ts'
import { findingsPage } from './list.ts'

export function driftRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listFindings, (call) => findingsPage(db, call)),
    route(checkFinding, async ({ params }) => ({
      data: { remains: await checkAgain(services, params.finding) },
    })),
    route(correctFinding, ({ actor, params }) => correctNow(db, actor, params.finding)),
    route(keepGrownDisk, ({ actor, params }) => keepDisk(db, actor, params.finding)),
    route(dismissFinding, ({ actor, params }) => dismiss(db, actor, params.finding)),
  ]
}
