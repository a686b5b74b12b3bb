import semver from 'semver'
import { breaks, type Flow } from './compare.ts'
import { CALLS, fingerprint, partsOf, type Section, type Shape, type Surface } from './shape.ts'

/** All that a remote written for `released` could trip over in `current`, as sentences. */
export function breaksBetween(released: Surface, current: Surface): string[] {
  const [wasHandedOut, isHandedOut] = [handedOut(released), handedOut(current)]
  return [...released].flatMap(([title, before]) => {
    const now = current.get(title)
    if (!now) return [`${title} is gone.`]
    const isHandedBack: Flow['isHandedBack'] = (old, grown) =>
      title !== CALLS && wasHandedOut.has(fingerprint(old)) && isHandedOut.has(fingerprint(grown))
    const problems = [...before.entries].flatMap(([name, old]) => {
      const shape = now.entries.get(name)
      if (!shape) return [`${name} is gone.`]
      const as = (direction: Flow['direction']): string[] =>
        breaks(old, shape, { direction, isHandedBack }, name)
      // A type alone does not say which way it flows. The functions that use it do, and are checked too.
      return name.startsWith('type ') && as('takes').length === 0 ? [] : as('gives')
    })
    return [...breakOfVersion(before, now), ...problems].map((problem) => `${title}: ${problem}`)
  })
}

function breakOfVersion({ version: before }: Section, { version: now }: Section): string[] {
  if (before === undefined || now === undefined || semver.satisfies(now, `^${before}`)) return []
  return [`its version, ${now}, is outside ^${before}.`]
}

/**
 * The fingerprints of all that replies and hooks give. A component that takes a server or a form
 * asks nothing more of a remote when that gains a field.
 */
function handedOut(surface: Surface): Set<string> {
  const within = (shape: Shape): string[] =>
    shape.kind === 'callable'
      ? []
      : [fingerprint(shape), ...partsOf(shape).flatMap(([part]) => within(part))]
  return new Set(
    [...surface].flatMap(([title, { entries }]) =>
      [...entries].flatMap(([name, shape]) =>
        shape.kind === 'callable' && (title === CALLS || /^use[A-Z]/.test(name))
          ? within(shape.returns)
          : [],
      ),
    ),
  )
}
