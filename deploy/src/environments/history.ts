import { Refusal } from '../refusal.ts'
import type { Revision } from './environment.ts'
import { changedPins, type Pin, type PinChange, pinOf, samePin } from './pins.ts'

export interface Change extends Omit<Revision, 'remotes' | 'previews'> {
  remotes: PinChange[]
  /** Null where it stayed as it was. */
  previews: boolean | null
}

/** What each revision changed, newest first. Of one whose forerunner is not given, that is unknown. */
export function changesIn({ history }: { history: readonly Revision[] }): Change[] {
  const changes = history.flatMap(({ revision, action, at, by, why, ...after }, index) => {
    const before = history[index - 1] ?? (revision === 1 && { remotes: {}, previews: false })
    if (!before) return []
    const remotes = changedPins(before.remotes, after.remotes)
    const previews = before.previews === after.previews ? null : after.previews
    return { revision, action, at, by, why, remotes, previews }
  })
  return changes.toReversed()
}

export interface Step {
  pin: Pin | null
  revision: number
}

/**
 * The pins that led to a remote's present one, which comes last. A rollback takes steps off, so a
 * second rollback goes further back instead of restoring what the first one removed.
 */
export function trailOf(history: readonly Revision[], name: string): Step[] {
  const trail: Step[] = []
  for (const { revision, action, remotes } of history) {
    const pin = pinOf(remotes, name)
    const earlier = trail.findLastIndex((step) => samePin(step.pin, pin))
    const isKnown = earlier >= 0 && (action === 'rollback' || earlier === trail.length - 1)
    if (isKnown) trail.length = earlier + 1
    else trail.push({ pin, revision })
  }
  return trail
}

export function revisionIn(
  environment: string,
  history: readonly Revision[],
  wanted: number,
): Revision {
  const found = history.find(({ revision }) => revision === wanted)
  if (found) return found
  const known = `${history[0]?.revision} to ${history.at(-1)?.revision}`
  throw new Refusal(`${environment} has no revision ${wanted}. It has ${known}.`)
}
