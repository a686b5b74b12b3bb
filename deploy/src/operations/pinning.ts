import { namesIn, pinOf, withPins } from '../environments/pins.ts'
import { Refusal } from '../refusal.ts'
import { type ChangeRequest, change, type Outcome } from './change.ts'
import { bundledNames, type Context, chooseRemotes } from './context.ts'
import { lookUp, type WantedPin } from './look-up.ts'

/** Several remotes change together or not at all. */
export function pin(
  context: Context,
  request: ChangeRequest,
  wanted: readonly WantedPin[],
): Promise<Outcome> {
  return change(context, request, {
    action: 'pin',
    decide: async ({ remotes }) => ({ remotes: withPins(remotes, await lookUp(context, wanted)) }),
  })
}

/** Of the remotes that are pinned or bundled, those that have such a version. None is added. */
export function pinAll(
  context: Context,
  request: ChangeRequest,
  version: 'latest' | 'bundled',
): Promise<Outcome> {
  return change(context, request, {
    action: 'pin',
    async decide({ remotes }) {
      const bundled = await bundledNames(context)
      const published = (await context.store.versions()).map(({ name }) => name)
      const names = chooseRemotes([], [...bundled, ...namesIn(remotes)]).filter((name) =>
        (version === 'bundled' ? bundled : published).includes(name),
      )
      const wanted = names.map((name) => ({ name, version }))
      return { remotes: withPins(remotes, await lookUp(context, wanted)) }
    },
  })
}

/** A bundled remote follows Berth again, and any other leaves the panel. */
export function unpin(
  context: Context,
  request: ChangeRequest,
  asked: readonly string[],
): Promise<Outcome> {
  return change(context, request, {
    action: 'unpin',
    async decide({ remotes, history }) {
      const everPinned = namesIn(...history.map((revision) => revision.remotes))
      const names = chooseRemotes(asked, [...(await bundledNames(context)), ...everPinned])
      return {
        remotes: withPins(
          remotes,
          names.map((name) => [name, null]),
        ),
      }
    },
  })
}

/** Copies pins, and their absence, but never the leave to preview. */
export function promote(
  context: Context,
  request: ChangeRequest,
  from: string,
  asked: readonly string[],
): Promise<Outcome> {
  const why = [`From ${from}`, request.why].filter(Boolean).join(': ')
  return change(
    context,
    { ...request, why },
    {
      action: 'promote',
      async decide({ name: to, remotes }) {
        if (from === to) throw new Refusal(`${from} cannot be promoted to itself.`)
        const source = (await context.environments.get(from)).remotes
        const known = [...(await bundledNames(context)), ...namesIn(source, remotes)]
        const copied = chooseRemotes(asked, known).map(
          (name) => [name, pinOf(source, name)] as const,
        )
        return { remotes: withPins(remotes, copied) }
      },
    },
  )
}
