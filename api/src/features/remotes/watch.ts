import { messageOf } from '../../errors.ts'
import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import type { FrontEnd } from '../../web/front-end.ts'
import { remotesFor } from '../../web/pins.ts'
import { releaseId } from '../../web/release.ts'
import { type AddressedChange, announce } from '../events/changes.ts'
import { endLapsedPreviews } from './previews.ts'

/** What differs between two looks is what that audience must hear of. */
interface Look {
  customers: string
  admins: string
}

/** Releases go past the panel, so each process looks for them and tells the open pages. */
export function startWatchingReleases(
  { db, log, timing }: Services,
  frontEnd: FrontEnd,
): Stoppable {
  if (timing.release === Infinity) return { stop: () => Promise.resolve() }
  let last: Look | null = null
  let echoes: { at: number; change: AddressedChange }[] = []

  async function tell(look: Look): Promise<void> {
    const now = Date.now()
    const change = last && changeBetween(last, look)
    const due = echoes.filter(({ at }) => at <= now).map((echo) => echo.change)
    await announce(db, ...due, ...(change ? [change] : []))
    // Only now, so that what could not be announced is tried again.
    last = look
    echoes = echoes.filter(({ at }) => at > now)
    if (change) echoes.push({ at: now + timing.releaseEcho, change })
  }

  async function watch(): Promise<void> {
    const { releases } = frontEnd
    const [host, release] = await Promise.all([frontEnd.host(), releases.current()])
    const remotes = await frontEnd.remotesIn(release)
    // A host that is being rebuilt is no release yet.
    if (host) {
      await tell({
        customers: releaseId(host, remotesFor({ root_admin: false }, remotes)),
        admins: JSON.stringify([
          releaseId(host, remotes),
          release.environment?.revision,
          releases.fault,
        ]),
      })
    }
    await endLapsedPreviews(db, frontEnd, release)
  }

  return repeat(log, timing.release, failingOnce(watch))
}

/** A failure that lasts would otherwise be logged at every look. */
function failingOnce(chore: () => Promise<void>): () => Promise<void> {
  let last: string | null = null
  return async () => {
    try {
      await chore()
      last = null
    } catch (error) {
      if (messageOf(error) === last) return
      last = messageOf(error)
      throw error
    }
  }
}

function changeBetween(before: Look, after: Look): AddressedChange | null {
  if (before.customers !== after.customers) return { resource: 'release', forEveryone: true }
  return before.admins === after.admins ? null : { resource: 'release' }
}
