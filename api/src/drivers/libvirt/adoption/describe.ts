import type { FoundAdapter, FoundGuest, FoundMachine } from '../../adoption.ts'
import { disksOf, isPlugged } from '../devices.ts'
import { type Domain, findDomain } from '../domains.ts'
import { coresOf, memoryBytesOf } from '../hardware.ts'
import type { Host } from '../host.ts'
import { findImage } from '../images.ts'
import { markerIn } from '../marker.ts'
import { devicesOf } from '../media/index.ts'
import { readSeed, type Seed } from '../seed/index.ts'
import { sh } from '../sh.ts'
import { speedLimitOf } from '../speed-limit.ts'
import { fieldsIn } from '../virsh.ts'
import { vlanOf } from '../vlans.ts'
import { type Element, findAll, valueAt } from '../xml.ts'
import { filterOf, NO_FILTER } from './found-filter.ts'

export async function describe(host: Host, vmid: number): Promise<FoundMachine | null> {
  const domain = await findDomain(host, vmid)
  if (domain) return foundIn(host, domain)
  return (await findImage(host, vmid)) && { ...TEMPLATE, vmid }
}

const TEMPLATE: Omit<FoundMachine, 'vmid'> = {
  name: null,
  isTemplate: true,
  power: 'stopped',
  lock: null,
  isHighlyAvailable: false,
  markers: [],
  cores: 0,
  hasOwnCpuLayout: false,
  memoryBytes: 0,
  disks: [],
  devices: [],
  adapters: [],
  startsWithHost: false,
  guest: null,
  filter: NO_FILTER,
}

async function foundIn(host: Host, domain: Domain): Promise<FoundMachine> {
  const { vmid, power, lock, startsWithHost, saved } = domain
  const [devices, seed, filter, adapters] = await Promise.all([
    // The domain may be gone by the time that it is asked.
    lock === 'clone' || lock === 'destroy' ? [] : devicesOf(host, domain),
    readSeed(host, domain),
    filterOf(host, saved),
    Promise.all(findAll(saved, 'devices/interface').map((each, at) => adapterIn(host, each, at))),
  ])
  const marker = markerIn(saved)
  const sizes = new Map(devices.map(({ id, bytes }) => [id, bytes]))
  return {
    vmid,
    name: seed?.settings.hostname ?? domain.name,
    isTemplate: false,
    power,
    lock,
    isHighlyAvailable: false,
    markers: marker ? [marker] : [],
    cores: coresOf(saved),
    // `setHardware` leaves any layout alone until the number of cores changes.
    hasOwnCpuLayout: false,
    memoryBytes: memoryBytesOf(saved),
    disks: disksOf(saved).map(({ id }) => ({ id, bytes: sizes.get(id) ?? null })),
    devices,
    adapters,
    startsWithHost,
    guest: seed && guestIn(seed),
    filter,
  }
}

async function adapterIn(host: Host, adapter: Element, index: number): Promise<FoundAdapter> {
  return {
    id: `net${index}`,
    bridge: valueAt(adapter, 'source/@bridge') ?? (await bridgeBehind(host, adapter)),
    vlan: vlanOf(adapter),
    macAddress: valueAt(adapter, 'mac/@address')?.toLowerCase() ?? null,
    speedLimit: speedLimitOf(adapter),
    isPlugged: isPlugged(adapter),
  }
}

/** Of an adapter on one of libvirt's own networks. */
async function bridgeBehind(host: Host, adapter: Element): Promise<string | null> {
  const network = valueAt(adapter, 'source/@network')
  if (network === null) return null
  const printed = await host.read(sh`virsh net-info --network ${network} || true`)
  return fieldsIn(printed).get('Bridge') ?? null
}

function guestIn({ settings: { sshKeys, nameservers, ipv4, ipv6 } }: Seed): FoundGuest {
  return { sshKeys, nameservers, ipv4, ipv6, otherAddresses: [] }
}
