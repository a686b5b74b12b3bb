/** A disc is an ISO file in a pool's own folder. Seeds are none: they hold a guest's secrets. */

import { basename, dirname } from 'node:path/posix'
import { DriverError } from '../../driver.ts'
import type { Disc, MediaDriver } from '../../media.ts'
import { type Drive, isSeed } from '../devices.ts'
import type { Host } from '../host.ts'
import { type Pool, poolFolder } from '../pools.ts'
import { sh } from '../sh.ts'
import { valueAt } from '../xml.ts'

export async function listDiscs(host: Host, storage: string): ReturnType<MediaDriver['listDiscs']> {
  const folder = await poolFolder(host, storage)
  const printed = await host.read(sh`
    find -L ${folder} -ignore_readdir_race -maxdepth 1 -iname '*.iso' -type f -printf '%s %f/'`)
  return Array.from(printed.matchAll(/(?<!\d)(\d+) ([^/]+)\//g))
    .map(([, bytes, fileName = '']) => ({ storage, fileName, bytes: Number(bytes) }))
    .filter(({ fileName }) => isDiscName(fileName))
    .toSorted((a, b) => a.fileName.localeCompare(b.fileName, 'en'))
}

export async function fileOf(host: Host, { storage, fileName }: Disc): Promise<string> {
  if (isDiscName(fileName)) return `${await poolFolder(host, storage)}/${fileName}`
  throw new DriverError('refused', `${JSON.stringify(fileName)} cannot be the name of an ISO.`)
}

/** Null if it is empty, or holds what is in no pool. */
export function discIn({ file, element }: Drive, pools: Pool[]): Disc | null {
  const pool = file === null ? undefined : pools.find(({ folder }) => folder === dirname(file))
  const storage = pool?.name ?? valueAt(element, 'source/@pool')
  const fileName = file === null ? valueAt(element, 'source/@volume') : basename(file)
  return storage && fileName ? { storage, fileName } : null
}

function isDiscName(name: string): boolean {
  return /^[^/\p{Cc}]+\.iso$/iu.test(name) && !isSeed({ file: name })
}
