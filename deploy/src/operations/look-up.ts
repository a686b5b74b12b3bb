import { notPublished, requireBundled } from '../checks/audit.ts'
import type { Pin } from '../environments/pins.ts'
import { Refusal } from '../refusal.ts'
import { bundledNames, type Context } from './context.ts'

export interface WantedPin {
  name: string
  /** Or `bundled`, or `latest` for the one published last. */
  version: string
  /** Without it, the stored one is taken. */
  hash?: string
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
