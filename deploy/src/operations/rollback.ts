import type { Revision } from '../environments/environment.ts'
import { revisionIn, trailOf } from '../environments/history.ts'
import { namesIn, type Pin, pinOf, withPins } from '../environments/pins.ts'
import { Refusal } from '../refusal.ts'
import { type ChangeRequest, change, type Outcome } from './change.ts'
import { bundledNames, type Context, chooseRemotes } from './context.ts'

type Earlier = readonly [name: string, pin: Pin | null]

/**
 * Gives each remote that is asked for its previous pin. If none is, it undoes the latest change
 * that is still in effect. With a revision, it restores the pins of that one.
 */
export function rollback(
  context: Context,
  request: ChangeRequest,
  asked: readonly string[],
  revision: number | null,
): Promise<Outcome> {
  return change(context, request, {
    action: 'rollback',
    async decide(present) {
      const history = await context.environments.wholeHistory(present)
      const everPinned = namesIn(...history.map(({ remotes }) => remotes))
      const names = chooseRemotes(asked, [...everPinned, ...(await bundledNames(context))])
      if (revision !== null) {
        const { remotes } = revisionIn(present.name, history, revision)
        const restored = names.map((name): Earlier => [name, pinOf(remotes, name)])
        return { remotes: withPins(present.remotes, restored) }
      }
      const undone = asked.length > 0 ? names : lastChanged(history, names)
      if (undone.length === 0) throw new Refusal(`${present.name} has no change to roll back.`)
      const earlier = undone.map((name): Earlier => {
        const step = trailOf(history, name).at(-2)
        if (!step) throw new Refusal(`${name} has had no earlier version in ${present.name}.`)
        return [name, step.pin]
      })
      return { remotes: withPins(present.remotes, earlier) }
    },
  })
}

function lastChanged(history: readonly Revision[], names: readonly string[]): string[] {
  const changedAt = names.map((name) => trailOf(history, name).slice(1).at(-1)?.revision ?? -1)
  const latest = Math.max(0, ...changedAt)
  return names.filter((_, index) => changedAt[index] === latest)
}
