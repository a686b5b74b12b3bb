import { LONGEST_LOAD_ERROR, type Parsed, type reportLoadError } from '@berth/contracts'
import { nameOf } from '@berth/deploy'
import type { Database } from '../../database/database.ts'
import { invalid } from '../../http/refusals.ts'
import type { FrontEnd } from '../../web/front-end.ts'
import { allows, pagesIn } from '../../web/pins.ts'
import { describeClient } from '../account/user-agent.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { countLoadError } from './load-errors.ts'
import { remotesOfSession } from './previews.ts'
import { tidyMessage } from './tidy-message.ts'

type Report = Parsed<typeof reportLoadError, 'body'> & { userAgent: string | null }

/** Keeps of a browser's report only what the panel can vouch for, and the tidied message. */
export async function takeReport(
  db: Database,
  frontEnd: FrontEnd,
  actor: SessionActor,
  { remote, version, kind, message, route, userAgent }: Report,
): Promise<void> {
  // A damaged version is served, as refused, and has no copy to be found.
  const served = (await remotesOfSession(db, frontEnd, actor)).find(
    (each) => nameOf(each) === remote && each.manifest.version === version,
  )
  const known = served ?? (await frontEnd.remoteAt(remote, version).catch(() => null))
  const pages = known ? pagesIn(known) : []
  if (!known || !pages.some((page) => allows(actor.user, page))) {
    throw invalid('version', 'Must be a version of a remote that this panel serves.')
  }
  // What fails while it is being edited is no news to admins.
  if (known.live) return

  const { browser, system } = describeClient(userAgent)
  const isDeclared = pages.some(({ path }) => path === route)
  const reasons = served?.problems.map((problem) => problem.message) ?? []
  await countLoadError(db, {
    remote,
    version,
    kind,
    message: tidyMessage(
      kind === 'refusal' ? reasons.join(' ').slice(0, LONGEST_LOAD_ERROR) : message,
    ),
    route: isDeclared ? route : null,
    browser: [browser, system].filter(Boolean).join(', ') || null,
  })
}
