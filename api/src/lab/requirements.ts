import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Each line of a list is a Debian package, and a file that shows it to be installed. */
export function missingPackages({ debian = false } = {}): string[] {
  return ['packages.txt', ...(debian ? ['debian-packages.txt'] : [])]
    .flatMap((list) =>
      readFileSync(join(import.meta.dirname, list), 'utf8')
        .trim()
        .split('\n'),
    )
    .map((line) => line.split(' '))
    .flatMap(([name = '', file = '']) => (existsSync(file) ? [] : [name]))
}

/** Why no lab can start here, with the remedy. Null if one can. */
export function labObstacle(missing = missingPackages()): string | null {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    return 'The lab needs Debian on an x86-64 machine.'
  }
  if (missing.length > 0) {
    const install = `apt-get install --no-install-recommends ${missing.join(' ')}`
    return `The lab needs packages that are not installed. As root, run: ${install}`
  }
  if (process.getuid?.() !== 0) return 'The lab needs root, to make namespaces. Run it with sudo.'
  return null
}
