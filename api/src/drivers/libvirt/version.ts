import { DriverError } from '../driver.ts'
import type { Host } from './host.ts'
import { sh } from './sh.ts'

export const OLDEST_MAJOR_VERSION = 8

/** The daemon's, such as `9.0.0`. */
export async function versionOf(host: Host): Promise<string> {
  const printed = await host.read(sh`virsh version --daemon`)
  const version = /^Running against daemon: (\S+)/m.exec(printed)?.[1]
  if (version) return version
  throw new DriverError('unreachable', 'libvirt does not tell its version.')
}
