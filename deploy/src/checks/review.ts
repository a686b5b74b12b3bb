/** The checks of a set of remotes. `pin` runs them, and so does every panel. */

import { type RemoteManifest, reservedBy } from '@berth/build/manifest'
import type { Revision } from '../environments/environment.ts'
import { trailOf } from '../environments/history.ts'
import { shapeOf } from '../pages.ts'
import { unmetNeeds } from './compatibility.ts'
import { unhashedScripts } from './well-formed.ts'
import { type Outline, outlineOf, type Platform } from './platform.ts'
import type { Problem } from './problem.ts'

export interface Candidate {
  manifest: RemoteManifest
  problems: readonly Problem[]
}

/**
 * Checks each candidate that has no problem yet. Of two owners of a path the earlier keeps it, `settled` first,
 * so that a newcomer fails alone. A remote that fails owns nothing.
 */
export function review<C extends Candidate>(
  candidates: readonly C[],
  berth: Pick<Platform, 'version' | 'provides'> | null,
  settled: readonly Outline[] = [],
): C[] {
  const owners: Owners = new Map(settled.flatMap((outline) => [...ownedBy(outline)]))
  return candidates.map((candidate) => {
    if (candidate.problems.length > 0) return candidate
    const outline = outlineOf(candidate.manifest)
    const problems = [
      ...unhashedScripts(candidate.manifest),
      ...(berth ? unmetNeeds(candidate.manifest, berth) : []),
      ...trespasses(candidate.manifest),
      ...clashes(outline, owners),
    ]
    if (problems.length === 0) for (const entry of ownedBy(outline)) owners.set(...entry)
    return { ...candidate, problems }
  })
}

/** The pinned remotes, those that have had their pin for longest first. */
export function bySeniority(history: readonly Revision[]): string[] {
  const since = (name: string): number => trailOf(history, name).at(-1)?.revision ?? 0
  return Object.keys(history.at(-1)?.remotes ?? {}).toSorted((a, b) => since(a) - since(b))
}

function trespasses({ declaration, version }: RemoteManifest): Problem[] {
  return reservedBy(declaration).map((sentence) => ({
    check: 'paths',
    message: `${declaration.name} ${version}: ${sentence}`,
  }))
}

type Owners = Map<string, { path: string; outline: Outline }>

function ownedBy(outline: Outline): Owners {
  return new Map(outline.paths.map((path) => [shapeOf(path), { path, outline }]))
}

/** The router would silently give a path with two owners to the first. */
function clashes(outline: Outline, others: Owners): Problem[] {
  const owners = new Map(others)
  return outline.paths.flatMap((path): Problem[] => {
    const owner = owners.get(shapeOf(path))
    owners.set(shapeOf(path), owner ?? { path, outline })
    if (!owner) return []
    const [first, second] = [owner.outline, outline].map(
      ({ name, version }) => `${name} ${version}`,
    )
    const message = `One path has two owners: ${owner.path} of ${first} and ${path} of ${second}. Move one of the pages, or pin in the same command a version that gives the path up.`
    return [{ check: 'paths', message }]
  })
}
