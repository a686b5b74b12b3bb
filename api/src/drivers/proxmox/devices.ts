/** Finds a VM's devices in its configuration: templates put them in any slot. */
import type { Hardware } from '../driver.ts'
import { formatProperties, parseProperties, parseSize, volumeOf } from './property-string.ts'
import type { Config } from './replies.ts'

const DRIVE_BUSES = ['ide', 'scsi', 'virtio', 'sata']
/** An adapter's `rate` is in MiB a second, although the manual says megabytes. */
const RATE_UNIT = 2 ** 20
const MAC_ADDRESS = /^([\da-f]{2}:){5}[\da-f]{2}$/i

export interface Disk {
  slot: string
  bytes: number | null
}

/** The slots in use of one kind, such as `net0` and `net3`, lowest first. */
export function slotsOf(config: Config, kind: string): string[] {
  const pattern = new RegExp(`^${kind}\\d+$`)
  return Object.keys(config)
    .filter((key) => pattern.test(key))
    .sort((a, b) => Number(a.slice(kind.length)) - Number(b.slice(kind.length)))
}

export function disksOf(config: Config): string[] {
  return drivesOf(config).filter((slot) => !isCdDrive(config[slot]) && !isCloudInit(config[slot]))
}

/** Without the cloud-init drive, which poses as one. */
export function cdDrivesOf(config: Config): string[] {
  return drivesOf(config).filter((slot) => isCdDrive(config[slot]) && !isCloudInit(config[slot]))
}

export function everyDiskOf(config: Config): string[] {
  const bootSlot = bootDiskOf(config)?.slot
  const others = [...disksOf(config), ...slotsOf(config, 'unused')].filter(
    (slot) => slot !== bootSlot,
  )
  return bootSlot === undefined ? others : [bootSlot, ...others]
}

/** `preferred` is for a caller that knows better than the boot order, which a customer can change. */
export function bootDiskOf(config: Config, preferred = ''): Disk | null {
  const disks = disksOf(config)
  const order = parseProperties(config.boot).get('order')?.split(';') ?? [config.bootdisk ?? '']
  const slot = [preferred, ...order].find((device) => disks.includes(device)) ?? disks[0]
  if (slot === undefined) return null
  return { slot, bytes: parseSize(parseProperties(config[slot]).get('size')) }
}

export function hasCloudInitDrive(config: Config): boolean {
  return drivesOf(config).some((slot) => isCloudInit(config[slot]))
}

/** The kind of cloud-init snippet that takes the place of the VM's login or addresses. */
export function overridingSnippetOf(config: Config): string | undefined {
  const snippets = parseProperties(config.cicustom)
  return ['user', 'network'].find((kind) => snippets.has(kind))
}

/** The first adapter, or where one would go. */
export function adapterSlotOf(config: Config): string {
  return slotsOf(config, 'net')[0] ?? 'net0'
}

export function macAddressOf(adapter: string | undefined): string | null {
  const values = [...parseProperties(adapter).values()]
  return values.find((value) => MAC_ADDRESS.test(value))?.toLowerCase() ?? null
}

/** In bytes a second. A rate of 0 is no limit. */
export function speedLimitOf(adapter: string | undefined): number | null {
  const speed = Number(parseProperties(adapter).get('rate')) * RATE_UNIT
  return Number.isFinite(speed) && speed > 0 ? speed : null
}

/** A write replaces the whole adapter, so every setting that is to stay must be sent again. */
export function editAdapter(
  adapter: string | undefined,
  {
    bridge,
    vlan,
    formerVlans = [],
    macAddress,
    speedLimit,
  }: Pick<Hardware, 'bridge' | 'vlan' | 'formerVlans' | 'macAddress' | 'speedLimit'>,
): string {
  const properties = parseProperties(adapter ?? 'virtio')
  properties.set('bridge', bridge)
  if (vlan !== null) properties.set('tag', String(vlan))
  else if (formerVlans.includes(Number(properties.get('tag')))) properties.delete('tag')
  if (macAddress !== null) {
    // The address is usually filed under the model's name: `virtio=BC:24:11:00:00:01`.
    const holder = [...properties].find(([, value]) => MAC_ADDRESS.test(value))?.[0]
    properties.set(holder ?? 'macaddr', macAddress.toUpperCase())
  }
  const edited = formatProperties(properties)
  return speedLimit === undefined ? edited : withSpeedLimit(edited, speedLimit)
}

export function withSpeedLimit(adapter: string | undefined, speedLimit: number | null): string {
  const properties = parseProperties(adapter)
  if (speedLimit === null) properties.delete('rate')
  else properties.set('rate', String(speedLimit / RATE_UNIT))
  return formatProperties(properties)
}

function drivesOf(config: Config): string[] {
  return DRIVE_BUSES.flatMap((bus) => slotsOf(config, bus))
}

export function isCdDrive(drive: string | undefined): boolean {
  return parseProperties(drive).get('media') === 'cdrom'
}

function isCloudInit(drive: string | undefined): boolean {
  return /[:/]vm-\d+-cloudinit(\.\w+)?$/.test(volumeOf(drive))
}
