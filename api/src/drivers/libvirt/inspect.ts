import type { Machine } from '../driver.ts'
import { adapterOf, disksOf, macAddressOf, seedFileOf } from './devices.ts'
import { type Domain, findDomain } from './domains.ts'
import type { Host } from './host.ts'
import { findImage, type Image } from './images.ts'
import { markerIn } from './marker.ts'
import { readSeed } from './seed/index.ts'
import { sh } from './sh.ts'
import { speedLimitOf } from './speed-limit.ts'
import { statsIn } from './virsh.ts'

export async function inspect(host: Host, vmid: number): Promise<Machine | null> {
  const domain = await findDomain(host, vmid)
  if (domain) return machineOf(host, domain)
  const image = await findImage(host, vmid)
  return image && templateOf(image)
}

/** In bytes, by id. A disk whose file is not there has none. */
export async function diskSizesOf(host: Host, { uuid }: Domain): Promise<Map<string, number>> {
  const [stats] = statsIn(await host.read(sh`virsh domstats --raw --block ${uuid}`)).values()
  const sizes = new Map<string, number>()
  for (let index = 0; index < Number(stats?.get('block.count')); index++) {
    const capacity = stats?.get(`block.${index}.capacity`)
    if (capacity) sizes.set(stats?.get(`block.${index}.name`) ?? '', Number(capacity))
  }
  return sizes
}

async function machineOf(host: Host, domain: Domain): Promise<Machine> {
  const { vmid, lock, saved } = domain
  const disks = disksOf(saved).map(({ id }) => id)
  const [sizes, seed] = await Promise.all([
    // The domain may be gone by the time that it is asked.
    lock === 'clone' || lock === 'destroy' ? null : diskSizesOf(host, domain),
    readSeed(host, domain),
  ])
  const hasSeed = seedFileOf(saved) !== null
  return {
    vmid,
    isTemplate: false,
    marker: markerIn(saved),
    lock,
    diskBytes: sizes?.get(disks[0] ?? '') ?? null,
    disks,
    macAddress: macAddressOf(saved),
    nameservers: seed?.settings.nameservers ?? [],
    speedLimit: speedLimitOf(adapterOf(saved)),
    hasCloudInit: hasSeed,
    takesGuestSettings: hasSeed,
  }
}

function templateOf({ vmid, diskBytes }: Image): Machine {
  return {
    vmid,
    isTemplate: true,
    marker: null,
    lock: null,
    diskBytes,
    disks: [],
    macAddress: null,
    nameservers: [],
    speedLimit: null,
    hasCloudInit: true,
    takesGuestSettings: true,
  }
}
