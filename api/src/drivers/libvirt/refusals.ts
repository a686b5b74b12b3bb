/** How a script says why it failed, and how that becomes a fault. */

import { DriverError, type DriverFault } from '../driver.ts'
import { type Script, sh } from './sh.ts'

const MOST_QUOTED = 600

/** Those that a script may name. */
const FAULTS = [
  'busy',
  'vmid_taken',
  'missing',
  'wrong_machine',
  'not_a_template',
  'storage_full',
  'guest_unresponsive',
  'snapshots_unsupported',
  'unreachable',
  'refused',
] as const satisfies DriverFault[]

/** In the words of libvirt, QEMU and the C library. The first that fits counts. */
const RECOGNISED: [RegExp, DriverFault][] = [
  [/No space left on device|Disk quota exceeded/, 'storage_full'],
  [/failed to connect to the hypervisor|End of file while reading data/, 'unreachable'],
  [/cannot acquire state change lock|Failed to get .*lock/, 'busy'],
  [/already exists with uuid/, 'vmid_taken'],
]

/** Ends the script or task with that fault. */
export function fail(fault: (typeof FAULTS)[number], message: string): Script {
  return sh`{ printf '\nBerth (%s): %s\n' ${fault} ${message} >&2; exit 1; }`
}

/** From the end of what a failed script printed. */
export function refusalIn(printed: string): DriverError {
  const [, name, message = ''] = /(?:^|\n)Berth \((\w+)\): (.*)$/.exec(printed.trimEnd()) ?? []
  const named = FAULTS.find((fault) => fault === name)
  if (named && quoted(message)) return new DriverError(named, quoted(message))
  const fault = RECOGNISED.find(([words]) => words.test(printed))?.[1] ?? 'refused'
  const said = quoted(printed)
  return new DriverError(fault, said ? `The node says: ${said}` : 'The node gave no reason.')
}

/** On one line, and short enough for a log. */
export function quoted(printed: string): string {
  const said = printed.replace(/^error: /gm, '').replace(/[\s\p{Cc}]+/gu, ' ')
  return said.trim().slice(-MOST_QUOTED)
}
