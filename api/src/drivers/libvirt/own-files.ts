/** Which of a domain's files Berth may destroy: those that it manages, and no other domain uses. */

import { basename } from 'node:path/posix'
import { disksOf, ownDisksOf, seedFileOf } from './devices.ts'
import { type Domain, listDomains } from './domains.ts'
import type { Host } from './host.ts'
import { markerElementIn } from './marker.ts'
import { lines, type Script, sh } from './sh.ts'
import { virshAll } from './virsh.ts'
import { nameFor } from './vmids.ts'
import { type Element, find, findAll, parseXml, valueAt } from './xml.ts'

/** The id of the one disk that adoption takes over. The marker keeps it, since boot orders change. */
export function adoptedDiskOf({ vmid, saved }: Domain): string | null {
  const disks = disksOf(saved)
  if (disks.some(({ file }) => isMadeFor(vmid, file))) return null
  return valueAt(markerElementIn(saved), '@disk') ?? disks[0]?.id ?? null
}

/** Leaves a line in the task's log for each file. */
export async function removeOwnFiles(host: Host, domain: Domain): Promise<Script> {
  const { vmid, saved } = domain
  const adopted = valueAt(markerElementIn(saved), '@disk')
  const disks = ownDisksOf(saved).filter(({ id, file }) => id === adopted || isMadeFor(vmid, file))
  const files = [...disks.map(({ file }) => file), seedFileOf(saved)].filter(
    (file) => file !== null,
  )
  const shared = await usedElsewhere(host, domain, files)
  const doomed = files.filter((file) => !shared.includes(file))
  const others = disksOf(saved).filter(({ file }) => file === null || !files.includes(file))
  return lines([
    ...others.map(({ id, file }) => sh`echo Kept ${file ?? id}, which Berth does not manage`),
    ...shared.map((file) => sh`echo Kept ${file}, which another domain uses`),
    sh`rm -fv -- ${doomed.flatMap((file) => [file, `${file}.part`])}`,
  ])
}

/** Those of the files that another domain has as a drive, or beneath one, by whatever path. */
export async function usedElsewhere(
  host: Host,
  { uuid }: Domain,
  files: readonly string[],
): Promise<string[]> {
  const others = (await listDomains(host)).filter((other) => other.uuid !== uuid)
  if (others.length === 0 || files.length === 0) return []
  const dumps = others.flatMap((other) => [
    sh`dumpxml ${other.uuid}`,
    sh`dumpxml --inactive ${other.uuid}`,
  ])
  // The last command decides the exit code, and a domain may be gone by now.
  const printed = await host.read(virshAll(...dumps, sh`version`))
  const drives = Array.from(printed.matchAll(/^<domain .*?^<\/domain>/gms), ([text]) =>
    findAll(parseXml(text), 'devices/disk'),
  ).flat()
  // A running domain lists what is beneath its drives. For any other, qemu-img must look.
  const explained = new Set(drives.filter((one) => find(one, 'backingStore')).map(sourceOf))
  const listings = drives.flatMap((drive) => pathsOf(drive, !explained.has(sourceOf(drive))))
  const matches = await host.read(sh`
    { ${lines([...new Map(listings.map((one) => [one.source, one])).values(), sh`true`])}
    } | while IFS= read -r other; do
      for file in ${files}; do [ ! "$other" -ef "$file" ] || printf '%s\0' "$file"; done
    done`)
  return files.filter((file) => matches.split('\0').includes(file))
}

export function usedByAnother(file: string): string {
  return `Another domain on the node uses ${file}. Give that one a copy of its own first.`
}

/** A path, or the name of a pool's volume. */
function sourceOf(drive: Element): string | null {
  const names = ['file', 'dev', 'volume'].map((kind) => valueAt(drive, `source/@${kind}`))
  return names.find((name) => name !== null) ?? null
}

/** Scripts that print the path of the drive's image, and of each beneath it. */
function pathsOf(drive: Element | undefined, looksInside: boolean): Script[] {
  const source = drive && sourceOf(drive)
  if (!source) return []
  const pool = valueAt(drive, 'source/@pool')
  const path = pool
    ? sh`"$(virsh -q vol-path --pool ${pool} --vol ${source} || true)"`
    : sh`${source}`
  const chain = sh`qemu-img info -U -f qcow2 --backing-chain ${path} | sed -n 's/^image: //p'`
  return [
    sh`printf '%s\n' ${path}`,
    // A raw disk's first bytes are its guest's to choose.
    ...(looksInside && valueAt(drive, 'driver/@type') === 'qcow2' ? [chain] : []),
    ...pathsOf(find(drive, 'backingStore'), false),
  ]
}

function isMadeFor(vmid: number, file: string | null): boolean {
  return file !== null && basename(file) === `${nameFor(vmid)}-disk.qcow2`
}
