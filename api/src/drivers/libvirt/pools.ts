/** A storage is one of libvirt's pools. Berth keeps files in it, so it must be a folder. */

import { DriverError } from '../driver.ts'
import type { Host } from './host.ts'
import { sh } from './sh.ts'
import { parseXml, valueAt } from './xml.ts'

const POOLS_OF_FILES = ['dir', 'fs', 'netfs']

export interface Pool {
  name: string
  type: string
  /** Null unless it is a pool of files, and active. */
  folder: string | null
  totalBytes: number
  freeBytes: number
}

/** The active ones. Their sizes are the file system's, since libvirt's own are as old as its last refresh. */
export async function listPools(host: Host): Promise<Pool[]> {
  const printed = await host.read(sh`
    uuids=$(virsh -q pool-list --uuid)
    [ -z "$uuids" ] || virsh -q "$(printf 'pool-dumpxml %s;' $uuids)"`)
  const pools = printed.split(/^(?=<pool )/m).filter((text) => text.trim() !== '')
  const described = pools.map(parseXml).map((pool) => {
    const type = valueAt(pool, '@type') ?? ''
    const folder = POOLS_OF_FILES.includes(type) ? valueAt(pool, 'target/path') : null
    return { name: valueAt(pool, 'name') ?? '', type, folder }
  })
  // A share that is away never answers, and then counts as full.
  const sizes = await host.readAll(
    Object.fromEntries(
      described.map(({ folder }, index) => [
        index,
        folder === null ? sh`:` : sh`timeout 3 stat -f -c '%S %b %a' -- ${folder} || true`,
      ]),
    ),
  )
  return described.map((pool, index) => {
    const [block = 0, total = 0, free = 0] = (sizes[index] ?? '').split(' ').map(Number)
    return { ...pool, totalBytes: block * total, freeBytes: block * free }
  })
}

/** An inactive pool is refused: its folder may be the empty mount point of a share that is away. */
export async function poolFolder(host: Host, name: string): Promise<string> {
  const printed = await host.read(sh`
    active=$(virsh -q pool-list --name)
    if printf '%s\n' "$active" | sed 's/ *$//' | grep -qxF -- ${name}; then
      virsh -q pool-dumpxml --pool ${name}
    fi`)
  if (printed === '') throw new DriverError('refused', `The node has no active pool "${name}".`)
  const pool = parseXml(printed)
  const folder = valueAt(pool, 'target/path')
  if (folder !== null && POOLS_OF_FILES.includes(valueAt(pool, '@type') ?? '')) return folder
  throw new DriverError('refused', `The pool "${name}" does not hold files.`)
}
