import { notPublished, requireBundled } from '../checks/audit.ts'
import { namesIn, type Pin, pinOf, withPins } from '../environments/pins.ts'
import { Refusal } from '../refusal.ts'
import { type ChangeRequest, change, type Outcome } from './change.ts'
import { bundledNames, type Context, chooseRemotes } from './context.ts'

export interface WantedPin {
  name: string
  /** Or `bundled`, or `latest` for the one published last. */
  version: string
  /** Without it, the stored one is taken. */
  hash?: string
}

export function create(
  context: Context,
  request: ChangeRequest,
  previews: boolean,
): Promise<Outcome> {
  return change(context, request, {
    action: 'create',
    mayCreate: true,
    decide({ name, revision }) {
      if (revision > 0) throw new Refusal(`The environment ${name} exists already.`)
      return { previews }
    },
  })
}

export function allowPreviews(
  context: Context,
  request: ChangeRequest,
  previews: boolean,
): Promise<Outcome> {
  return change(context, request, { action: 'previews', decide: () => ({ previews }) })
}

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

export async function lookUp(
  context: Context,
  wanted: readonly WantedPin[],
): Promise<[name: string, pin: Pin | null][]> {
  const twice = wanted.find(({ name }, index) => wanted.findIndex((w) => w.name === name) < index)
  if (twice) throw new Refusal(`${twice.name} is given twice. A remote has one pin.`)
  const pins: [string, Pin | null][] = []
  for (const each of wanted) pins.push([each.name, await pinFor(context, each)])
  return pins
}

async function pinFor(context: Context, { name, version, hash }: WantedPin): Promise<Pin | null> {
  const { store } = context
  if (version === 'bundled') {
    requireBundled([name], await bundledNames(context))
    return null
  }
  if (hash) return { version, hash }
  const found =
    version === 'latest'
      ? (await store.versions(name))[0]
      : (await store.find({ name, version }))?.manifest
  if (!found) throw await notPublished(store, name, version)
  return { version: found.version, hash: found.hash }
}
