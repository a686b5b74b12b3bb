/** The checks of an environment against its store, as the commands run them. */

import type { Revision } from '../environments/environment.ts'
import { type Pin, pinOf } from '../environments/pins.ts'
import { Refusal, someOf } from '../refusal.ts'
import { type Build, damageOf, UnreadableManifest } from '../versions/build.ts'
import type { Store } from '../versions/store.ts'
import type { Platform } from './platform.ts'
import { damage, type Problem } from './problem.ts'
import { bySeniority, type Candidate, review } from './review.ts'

/** A pin that leads to no build, so that not even its pages are known. */
class UnresolvedPin extends Refusal {}

export async function resolvePin(store: Store, name: string, pin: Pin): Promise<Build> {
  const build = await store.find({ name, version: pin.version })
  if (!build) throw await notPublished(store, name, pin.version)
  if (build.manifest.hash === pin.hash) return build
  throw new UnresolvedPin(
    `${name} ${pin.version} is pinned with the hash ${pin.hash}, but the stored one has ${build.manifest.hash}. Pin it again if the stored one is right.`,
  )
}

export async function notPublished(store: Store, name: string, version: string): Promise<Refusal> {
  const versions = (await store.versions(name)).map((published) => published.version)
  const fix = versions.length > 0 ? `Publish it, or choose from: ${someOf(versions)}` : 'Publish it'
  return new UnresolvedPin(
    `${name} ${version} is not in ${store.bucket.address}: it was never published, its upload broke off, or it was pruned. ${fix}.`,
  )
}

/**
 * The problems of each pin of the history's last revision. Reading every file is the slow part, so
 * `readsFiles` chooses the remotes that get it.
 */
export async function audit(
  store: Store,
  berth: Platform,
  history: readonly Revision[],
  readsFiles: (name: string) => boolean,
): Promise<Map<string, readonly Problem[]>> {
  const pins = history.at(-1)?.remotes ?? {}
  const found = new Map<string, readonly Problem[]>()
  const candidates: Candidate[] = []
  for (const name of bySeniority(history)) {
    const pin = pinOf(pins, name)
    if (!pin) continue
    try {
      const build = await resolvePin(store, name, pin)
      const damaged = readsFiles(name) && (await damageOf(build))
      const problems = damaged ? [damage(name, pin.version, damaged)] : []
      candidates.push({ manifest: build.manifest, problems })
    } catch (error) {
      if (error instanceof UnreadableManifest) found.set(name, [damage(name, pin.version, error)])
      else if (error instanceof UnresolvedPin)
        found.set(name, [{ check: 'published', message: error.message }])
      else throw error
    }
  }
  const bundled = berth.bundled.filter(({ name }) => !pinOf(pins, name))
  for (const { manifest, problems } of review(candidates, berth, bundled)) {
    found.set(manifest.declaration.name, problems)
  }
  return found
}

export function requireBundled(names: readonly string[], bundled: readonly string[]): void {
  const unknown = names.find((name) => !bundled.includes(name))
  if (unknown !== undefined) throw notBundled(unknown, bundled)
}

export function notBundled(name: string, bundled: readonly string[]): Refusal {
  return new Refusal(
    `${name} cannot be "bundled": Berth comes with ${bundled.join(', ')}. Check the name, or leave it unpinned to take it out of the panel.`,
  )
}
