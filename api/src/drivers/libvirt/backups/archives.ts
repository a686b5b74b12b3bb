/**
 * An archive is a folder that only root can read. Its name says whose it is, so every node that
 * has the pool finds it, and it gets that name only once it is whole.
 */

import { type Archive, type ArchiveRef, RemovalUnderWay } from '../../backups.ts'
import { DriverError, hasFault } from '../../driver.ts'
import type { Drive } from '../devices.ts'
import type { Host } from '../host.ts'
import { poolFolder } from '../pools.ts'
import { fail } from '../refusals.ts'
import { sh } from '../sh.ts'

/** Below the pool's own folder, so that libvirt takes none of their files for a volume. */
const ARCHIVES = 'berth-backups'
const REMOVAL_PATIENCE_SECONDS = 5

/** The domain as it was defined. */
export const DEFINITION = 'domain.xml'
/** The seed's settings, if the VM had one. */
export const GUEST = 'guest.json'
const PROTECTED = 'protected'

export function imageIn(folder: string, { id }: Drive): string {
  return `${folder}/${asFileName(id)}.qcow2`
}

/** Where it is while it is being written or removed. */
export function unfinished(folder: string): string {
  return `${folder}.part`
}

export async function archiveFolder(host: Host, archive: ArchiveRef): Promise<string> {
  const { vmid, installationId, serverUuid } = archive.marker
  const name = [String(vmid), installationId, serverUuid, archive.id].map(asFileName).join('.')
  return `${await poolFolder(host, archive.storage)}/${ARCHIVES}/${name}`
}

/** Null if the pool is gone for good. One that is only inactive may yet have the archive. */
export function possibleFolder(host: Host, archive: ArchiveRef): Promise<string | null> {
  return archiveFolder(host, archive).catch(async (error: unknown) => {
    if (!hasFault(error, 'refused')) throw error
    const pools = (await host.read(sh`virsh -q pool-list --all --name`)).split('\n')
    if (pools.some((name) => name.trimEnd() === archive.storage)) throw error
    return null
  })
}

export async function archiveAt(host: Host, folder: string): Promise<Archive | null> {
  const printed = await host.read(sh`
    [ ! -d ${folder} ] || find ${folder} -maxdepth 1 -type f -printf '%s %f\n'`)
  const files = Array.from(printed.matchAll(/^(\d+) (.+)$/gm), ([, bytes, name]) => ({
    name,
    bytes: Number(bytes),
  }))
  if (!files.some(({ name }) => name === DEFINITION)) return null
  return {
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    isProtected: files.some(({ name }) => name === PROTECTED),
  }
}

/** libvirt prunes nothing, so this is a sign for the operator's own scripts. */
export async function protect(host: Host, folder: string, isProtected: boolean): Promise<void> {
  const sign = `${folder}/${PROTECTED}`
  await host.write(isProtected ? sh`[ ! -d ${folder} ] || touch ${sign}` : sh`rm -f ${sign}`)
}

/** Also what a backup left when its node died. Large files take long, so `rm` is left to finish. */
export async function removeArchive(host: Host, folder: string): Promise<void> {
  const doomed = unfinished(folder)
  const removal = host.write(sh`
    if [ -e ${folder} ]; then rm -rf ${doomed}; mv -T ${folder} ${doomed}; fi
    timeout ${REMOVAL_PATIENCE_SECONDS} setsid -fw rm -rf ${doomed} >/dev/null 2>&1 ||
      ${fail('busy', `${doomed} is still being removed.`)}`)
  await removal.catch((error: unknown) => {
    throw hasFault(error, 'busy') ? new RemovalUnderWay(doomed) : error
  })
}

function asFileName(word: string): string {
  if (/^[\w-]+$/.test(word)) return word
  throw new DriverError('refused', `${JSON.stringify(word)} cannot be part of a backup's name.`)
}
