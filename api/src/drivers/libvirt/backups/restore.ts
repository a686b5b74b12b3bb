/** Each disk is copied out beside the old one, and takes its place only when all are whole. */

import { dirname } from 'node:path/posix'
import * as v from 'valibot'
import type { ArchiveRef } from '../../backups.ts'
import { DriverError, type MachineRef, type TaskId } from '../../driver.ts'
import { type Drive, macAddressOf, ownDisksOf, seedFileOf } from '../devices.ts'
import { type Domain, define, requireUnchanged, writableDomain } from '../domains.ts'
import { setAutostart } from '../hardware.ts'
import type { Host } from '../host.ts'
import { usedByAnother, usedElsewhere } from '../own-files.ts'
import { requireStopped } from '../provisioning.ts'
import { fail } from '../refusals.ts'
import { GuestSettings } from '../seed/cloud-init.ts'
import { readSeed, type Seed, writeSeed } from '../seed/index.ts'
import { lines, type Script, sh } from '../sh.ts'
import { dropSavedMemory, writing } from '../steps.ts'
import { startTask } from '../tasks.ts'
import { type Element, parseXml } from '../xml.ts'
import { archiveAt, DEFINITION, GUEST, imageIn, possibleFolder } from './archives.ts'
import { newFileFor, newSeedFile } from './new-files.ts'
import { restoredDefinition } from './restored-definition.ts'

interface RestoredDisk {
  id: string
  /** In the archive. */
  image: string
  file: string
  format: string
  /** Whether the file is one of the VM's disks today. */
  replaces: boolean
}

export async function restore(
  host: Host,
  machine: MachineRef,
  archive: ArchiveRef,
): Promise<TaskId> {
  const isOwn = archive.marker.serverUuid === machine.marker.serverUuid
  const folder = isOwn ? await possibleFolder(host, archive) : null
  if (folder === null || !(await archiveAt(host, folder))) {
    const message = `Storage "${archive.storage}" has no such backup of this server.`
    throw new DriverError('refused', message)
  }
  const domain = await writableDomain(host, machine)
  const { archived, guest } = await readArchive(host, folder)
  const disks = await placeDisks(host, domain, ownDisksOf(archived), folder)
  const seed = guest && (await restoredSeed(host, domain, guest))
  const definition = restoredDefinition(archived, domain.saved, { disks, seed: seed?.file ?? null })
  const kept = [...disks.map(({ file }) => file), seed?.file]
  const former = [...ownDisksOf(domain.saved).map(({ file }) => file), seedFileOf(domain.saved)]
  const [shared] = await usedElsewhere(
    host,
    domain,
    former.filter((file) => file !== null),
  )
  if (shared) throw new DriverError('refused', usedByAnother(shared))

  return startTask(host, {
    kind: 'restore',
    subject: domain.vmid,
    title: `Restoring ${domain.name} from ${folder}`,
    locks: domain.vmid,
    prepare: lines([requireUnchanged(domain), requireStopped(domain), ...disks.map(check)]),
    run: sh`
      ${setAutostart(domain, false)}
      ${lines(disks.map(copyOut))}
      trap '' TERM
      ${requireStopped(domain)}
      ${dropSavedMemory(domain)}
      ${define(definition)}
      ${lines(disks.map(({ file }) => sh`mv -fT ${`${file}.part`} ${file}`))}
      ${seed && writeSeed(seed)}
      sync ${disks.map(({ file }) => dirname(file))}
      rm -fv -- ${former.filter((file) => file !== null && !kept.includes(file))}`,
    undo: sh`rm -f -- ${disks.map(({ file }) => `${file}.part`)}`,
  })
}

async function readArchive(
  host: Host,
  folder: string,
): Promise<{ archived: Element; guest: GuestSettings | null }> {
  const printed = await host.readAll({
    definition: sh`cd ${folder}; cat ${DEFINITION}`,
    guest: sh`[ ! -e ${GUEST} ] || cat ${GUEST}`,
  })
  try {
    const archived = parseXml(printed.definition)
    if (ownDisksOf(archived).length === 0) throw new Error('It names no disk.')
    const guest = printed.guest === '' ? null : v.parse(GuestSettings, JSON.parse(printed.guest))
    return { archived, guest }
  } catch (cause) {
    throw new DriverError('refused', `The backup in ${folder} is damaged.`, { cause })
  }
}

/** A block device cannot be replaced in one step, so it is left as it is, and the disk becomes a file. */
function placeDisks(
  host: Host,
  domain: Domain,
  archived: Drive[],
  folder: string,
): Promise<RestoredDisk[]> {
  const present = ownDisksOf(domain.saved)
  async function fileFor({ id }: Drive, isFirst: boolean): Promise<string> {
    const namesake = present.find((disk) => disk.id === id)
    if (namesake?.file) return namesake.file
    // By the name that an install gives it, the boot disk is known as one to destroy with the VM.
    const installed = await newFileFor(host, domain, 'disk')
    const holder = present.find(({ file }) => file === installed)
    const isFree = isFirst && !archived.some((disk) => disk.id === holder?.id)
    return isFree ? installed : newFileFor(host, domain, id)
  }
  return Promise.all(
    archived.map(async (disk, index) => {
      const file = await fileFor(disk, index === 0)
      const replaced = present.find((other) => other.file === file)
      const format = replaced ? (replaced.format ?? 'raw') : 'qcow2'
      return { id: disk.id, image: imageIn(folder, disk), file, format, replaces: !!replaced }
    }),
  )
}

/** The login goes back with the disk. What ties the guest to the network stays as it is. */
async function restoredSeed(host: Host, domain: Domain, archived: GuestSettings): Promise<Seed> {
  const { ipv4 = null, ipv6 = null } = (await readSeed(host, domain))?.settings ?? {}
  return {
    file: seedFileOf(domain.saved) ?? (await newSeedFile(host, domain)),
    settings: { ...archived, ipv4, ipv6, macAddress: macAddressOf(domain.saved) },
  }
}

/**
 * An image that names a backing file (bytes 8 to 15 of its header) or a data file (a bit of byte 79)
 * would copy any file of the node into the VM. qemu-img is not asked, since it may open them.
 */
function check({ image, file, replaces }: RestoredDisk): Script {
  return sh`
    [ -f ${image} ] && [ ! -L ${image} ] && [ "$(stat -c %s ${image})" -gt 79 ] ||
      ${fail('refused', `The backup is damaged: ${image} is missing or is no image.`)}
    [ $((0x$(od -An -j8 -N8 -tx8 ${image} | tr -d ' ') | $(od -An -j79 -N1 -tu1 ${image}) & 4)) = 0 ] ||
      ${fail('refused', `${image} refers to another file, so Berth did not write it.`)}
    ${!replaces && sh`[ ! -e ${file} ] || ${fail('refused', `The file ${file} is in the way.`)}`}`
}

function copyOut({ id, image, file, format }: RestoredDisk): Script {
  const part = `${file}.part`
  return sh`
    echo Copying the disk ${id}
    rm -f ${part}
    ${writing(part, sh`qemu-img convert -f qcow2 -O ${format} ${image} ${part}`)}
    if [ -e ${file} ]; then chown --reference ${file} ${part}; chmod --reference ${file} ${part}; fi`
}
