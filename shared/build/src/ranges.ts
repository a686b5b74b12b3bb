import semver from 'semver'
import { installedVersion, packageOf } from './package-version.ts'
import { singletonsFor } from './singletons.ts'

/**
 * The range that a remote needs of each singleton. Its types were checked against the installed
 * version, so it may use any option of that minor version, and no older one will do.
 */
export function rangesOf(
  folder: string,
  declaredSdk: string,
  development: boolean,
): Record<string, string> {
  if (semver.validRange(declaredSdk) === null) {
    throw new Error(`The declaration's sdk is "${declaredSdk}". Give a range, such as ^1.0.0.`)
  }
  const ranges = singletonsFor(development).map(([name, { range }]) => {
    const installed = semver.coerce(installedVersion(folder, name))
    const wanted = name === '@berth/sdk' ? declaredSdk : range
    if (!installed) return [name, wanted] as const
    if (installed.major !== semver.minVersion(range)?.major) {
      throw new Error(
        `${packageOf(name)} ${installed.version} is installed, but the host provides ${range}. Install a version in that range.`,
      )
    }
    return [name, atLeast(`${installed.major}.${installed.minor}.0`, wanted)] as const
  })
  return Object.fromEntries(ranges)
}

function atLeast(oldest: string, range: string): string {
  if (!semver.intersects(range, `<${oldest}`) || !semver.intersects(range, `>=${oldest}`))
    return range
  if (semver.subset(`^${oldest}`, range)) return `^${oldest}`
  return range
    .split('||')
    .map((alternative) => `${alternative.trim()} >=${oldest}`)
    .join(' || ')
}
