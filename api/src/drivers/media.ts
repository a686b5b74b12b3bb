import type { MachineRef } from './driver.ts'

/** An ISO image on one of the node's storages. */
export interface Disc {
  storage: string
  fileName: string
}

export interface BootDevice {
  /** Opaque, and stable for as long as the VM has the device. */
  id: string
  kind: 'disk' | 'cdrom' | 'network'
  /** Whether the firmware tries it at all. */
  boots: boolean
  /** A disk's size. */
  bytes: number | null
  /** What a CD drive holds. */
  disc: Disc | null
}

export interface Media {
  /** Any other image is ejected. */
  discs: readonly Disc[]
  /** Device ids; those that the VM lacks are passed over. Null keeps the order that it has. */
  bootOrder: readonly string[] | null
}

export interface MediaDriver {
  listDiscs(storage: string): Promise<(Disc & { bytes: number })[]>
  /** As of the next start: those that boot, in their order, and then the rest. */
  devices(machine: MachineRef): Promise<BootDevice[]>
  /** Leaves the VM at least one CD drive, since a running one can change discs but not gain a drive. */
  set(machine: MachineRef, media: Media): Promise<void>
}

/** The ids of those that boot, in their order. */
export function bootOrderOf(devices: readonly Pick<BootDevice, 'id' | 'boots'>[]): string[] {
  return devices.filter(({ boots }) => boots).map(({ id }) => id)
}
