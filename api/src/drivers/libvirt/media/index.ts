import type { BootDevice, Media, MediaDriver } from '../../media.ts'
import type { MachineRef } from '../../driver.ts'
import { cdDrivesOf, type Drive, isSeed, setDriveFile } from '../devices.ts'
import {
  change,
  type Domain,
  define,
  edited,
  ownDomain,
  updateLive,
  writableDomain,
} from '../domains.ts'
import type { Host } from '../host.ts'
import { diskSizesOf } from '../inspect.ts'
import { listPools } from '../pools.ts'
import { fail } from '../refusals.ts'
import { type Script, sh } from '../sh.ts'
import type { Element } from '../xml.ts'
import { bootablesOf, setBootOrder } from './boot-order.ts'
import { isLoaded, loadDrives, takesImages } from './cd-drives.ts'
import { discIn, fileOf, listDiscs } from './discs.ts'

/** Where an ISO 9660 image has its label, and the labels that cloud-init looks for. */
const LABEL_OFFSET = 32_808
const SEED_LABEL = /^(cidata|config-2) /i

export function mediaDriver(host: Host): MediaDriver {
  return {
    listDiscs: (storage) => listDiscs(host, storage),
    devices: async (machine) => devicesOf(host, await ownDomain(host, machine)),
    set: (machine, media) => setMedia(host, machine, media),
  }
}

export async function devicesOf(host: Host, domain: Domain): Promise<BootDevice[]> {
  const drives = (await discDrivesOf(host, domain))(domain.saved)
  const [sizes, pools] = await Promise.all([
    diskSizesOf(host, domain),
    drives.some(({ file }) => file !== null) ? listPools(host) : [],
  ])
  const discs = new Map(drives.map((drive) => [drive.id, discIn(drive, pools)]))
  return bootablesOf(domain.saved, drives).map(({ id, kind, boots }) => ({
    id,
    kind,
    boots,
    bytes: kind === 'disk' ? (sizes.get(id) ?? null) : null,
    disc: discs.get(id) ?? null,
  }))
}

async function setMedia(host: Host, machine: MachineRef, media: Media): Promise<void> {
  const domain = await writableDomain(host, machine)
  const drivesIn = await discDrivesOf(host, domain)
  const files = await Promise.all(media.discs.map((disc) => fileOf(host, disc)))
  const definition = edited(domain.saved, (copy) => {
    loadDrives(copy, drivesIn(copy), files)
    if (media.bootOrder) setBootOrder(copy, bootablesOf(copy, drivesIn(copy)), media.bootOrder)
  })
  const mounted = drivesIn(domain.saved).map(({ file }) => file)
  const wanted = drivesIn(definition ?? domain.saved)
  const running = domain.live ? drivesIn(domain.live) : []
  await change(
    host,
    domain,
    ...files
      .filter((file) => !mounted.includes(file))
      .map((file) => sh`[ -f ${file} ] || ${fail('refused', `The node has no file ${file}.`)}`),
    ...running.filter(takesImages).map((drive) => changeLive(domain, drive, wanted)),
    definition && define(definition),
  )
}

/** Null if the running VM's drive holds what it should. */
function changeLive(domain: Domain, drive: Drive, wanted: Drive[]): Script | null {
  const file = wanted.find(({ id }) => id === drive.id)?.file ?? null
  if (file === null ? !isLoaded(drive.element) : file === drive.file) return null
  const changed = structuredClone(drive.element)
  setDriveFile(changed, file, 'raw')
  return updateLive(domain, changed)
}

/** Gives a function for a definition's CD drives, less any seed's: Berth's, or an adopted VM's own. */
async function discDrivesOf(
  host: Host,
  { saved }: Domain,
): Promise<(definition: Element) => Drive[]> {
  const files = cdDrivesOf(saved).flatMap((drive) => (isSeed(drive) ? [] : (drive.file ?? [])))
  const showLabel = (file: string): Script =>
    sh`dd if=${file} bs=1 skip=${LABEL_OFFSET} count=32 2>/dev/null | tr '\0' ' '`
  const labels =
    files.length === 0
      ? {}
      : await host.readAll(Object.fromEntries(files.map((file) => [file, showLabel(file)])))
  return (definition) =>
    cdDrivesOf(definition).filter(
      (drive) => !isSeed(drive) && !SEED_LABEL.test(labels[drive.file ?? ''] ?? ''),
    )
}
