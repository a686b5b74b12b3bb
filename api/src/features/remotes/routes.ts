import {
  clearLoadErrors,
  getRelease,
  getRemotes,
  listLoadErrors,
  listPublishedVersions,
  reportLoadError,
  startPreview,
  stopPreview,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import type { FrontEnd } from '../../web/front-end.ts'
import { remotesFor } from '../../web/pins.ts'
import { releaseId } from '../../web/release.ts'
import { Throttle } from '../sessions/throttle.ts'
import { forgetLoadErrors, loadErrorsOf } from './load-errors.ts'
import { remotesOverview } from './overview.ts'
import { beginPreview, endPreview, remotesOfSession } from './previews.ts'
import { publishedVersions } from './published.ts'
import { takeReport } from './reports.ts'

export function remoteRoutes({ db }: Services, frontEnd: FrontEnd): Route[] {
  const reports = new Throttle(db, 'load-error')
  return [
    route(getRelease, async ({ actor }) => {
      const [host, all] = await Promise.all([
        frontEnd.host(),
        remotesOfSession(db, frontEnd, actor),
      ])
      return { data: { id: host && releaseId(host, remotesFor(actor.user, all)) } }
    }),
    route(reportLoadError, async ({ actor, body, request }) => {
      await reports.count(String(actor.id))
      const userAgent = request.headers['user-agent'] ?? null
      await takeReport(db, frontEnd, actor, { ...body, userAgent })
    }),
    route(stopPreview, ({ actor, params }) => endPreview(db, actor, params.remote)),

    route(getRemotes, async ({ actor }) => ({ data: await remotesOverview(db, frontEnd, actor) })),
    route(listPublishedVersions, () => publishedVersions(frontEnd.releases.store)),
    route(listLoadErrors, async ({ params }) => ({ data: await loadErrorsOf(db, params.remote) })),
    route(clearLoadErrors, async ({ actor, params }) => ({
      data: { cleared: await forgetLoadErrors(db, actor, params.remote) },
    })),
    route(startPreview, ({ actor, params, body }) =>
      beginPreview(db, frontEnd, actor, { ...params, ...body }),
    ),
  ]
}
