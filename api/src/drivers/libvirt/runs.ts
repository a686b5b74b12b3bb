/** libvirt does not say since when a domain runs, but the age of QEMU's pid file does. */

import { DriverError } from '../driver.ts'
import { sh } from './sh.ts'

const PID_FILES = '/run/libvirt/qemu'

export interface Run {
  /** Differs from one QEMU process to the next, also after a move, which keeps the uptime. */
  id: string
  uptimeSeconds: number
}

/** libvirt escapes the domain's name in that of the file, as if it were XML. */
const ESCAPES = Object.entries({
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
})

export function pidFileOf(name: string): string {
  const escaped = ESCAPES.reduce((text, [sign, entity]) => text.replaceAll(sign, entity), name)
  return `${PID_FILES}/${escaped}.pid`
}

/** A file that goes while it is being listed belongs to a run that has ended. */
export const LIST_RUNS = sh`
  find ${PID_FILES} -maxdepth 1 -name '*.pid' -printf '%T@ %D:%i %f\n' 2>/dev/null || true
  cat /proc/sys/kernel/random/boot_id
  date +%s.%N`

/** By the domain's name. */
export function runsIn(printed: string): Map<string, Run> {
  const [boot, now] = printed.trimEnd().split('\n').slice(-2)
  if (!/^\d{1,12}(\.\d+)?$/.test(now ?? '')) {
    throw new DriverError('refused', 'The node does not tell the time.')
  }
  const files = printed.matchAll(/^(\d{1,12}(?:\.\d+)?) (\S+) (.+)\.pid$/gm)
  return new Map(
    Array.from(files, ([, since, file, name = '']) => [
      ESCAPES.reduceRight((text, [sign, entity]) => text.replaceAll(entity, sign), name),
      {
        id: `${boot}/${file}`,
        uptimeSeconds: Math.max(0, Math.floor(Number(now) - Number(since))),
      },
    ]),
  )
}
