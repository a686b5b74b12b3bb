import type { RemoteManifest } from '@berth/build/manifest'
import { ltr, satisfies, validRange } from 'semver'
import { someOf } from '../refusal.ts'
import type { Platform } from './platform.ts'
import type { Problem } from './problem.ts'

/** What the remote needs that this Berth does not provide. */
export function unmetNeeds(
  { declaration, version, singletons, imports = {} }: RemoteManifest,
  berth: Pick<Platform, 'version' | 'provides'>,
): Problem[] {
  const remote = `${declaration.name} ${version}`
  const host = `Berth ${berth.version}`
  const rebuild = `pin a version of ${declaration.name} that was built against ${host}`
  const upgrade = `Upgrade Berth first, or ${rebuild}.`
  const provided = new Map(Object.entries(berth.provides.singletons))
  const problems: Problem[] = []

  for (const [library, range] of Object.entries({ ...singletons, '@berth/sdk': declaration.sdk })) {
    const has = provided.get(library)
    if (!has || !satisfies(has.version, range)) {
      const isTooOld = !has || (validRange(range) !== null && ltr(has.version, range))
      const fix = isTooOld ? upgrade : `To go on, ${rebuild}.`
      const message = `${remote} needs ${library} ${range}, but ${host} provides ${has?.version ?? 'none'}. ${fix}`
      problems.push({ check: 'range', message })
      continue
    }
    const missing = has.names ? without(imports[library] ?? [], has.names) : []
    if (missing.length > 0) {
      const message = `${remote} imports ${someOf(missing)} from ${library}, which ${host} does not provide. ${upgrade}`
      problems.push({ check: 'names', message })
    }
  }

  const unknown = without(declaration.endpoints, berth.provides.endpoints)
  if (unknown.length > 0) {
    const message = `${remote} calls ${someOf(unknown)}, which the API of ${host} does not have. ${upgrade}`
    problems.push({ check: 'endpoints', message })
  }
  return problems
}

export function without(items: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others)
  return items.filter((item) => !known.has(item))
}
