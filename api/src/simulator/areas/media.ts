/** ISO images, the CD drives that hold them, and the boot order. */
import { isCdDrive } from '../../drivers/proxmox/devices.ts'
import { formatSize, parseProperties, volumeOf } from '../../drivers/proxmox/property-string.ts'
import { ISO_STORAGE } from '../inventory.ts'
import { Refusal } from '../refusal.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest } from '../state.ts'
import { drivesOf } from '../usage.ts'

type Config = Guest['config']

type IsoVolume = { volid: string; content: 'iso'; format: 'iso'; size: number }

export function isoVolumes({ state, troubles }: Simulation): IsoVolume[] {
  return state.isos
    .filter(({ fileName }) => fileName !== troubles.lostIso)
    .map((iso) => ({ volid: volidOf(iso), content: 'iso', format: 'iso', size: iso.bytes }))
}

export function volidOf({ fileName }: { fileName: string }): string {
  return `${ISO_STORAGE.storage}:iso/${fileName}`
}

/** A VM does not start without its discs. */
export function requireDiscs(simulation: Simulation, config: Config): void {
  for (const [, drive] of drivesOf(config)) sizeOfDisc(simulation, drive)
}

/** What the node makes of a write: a disc gains its size, and a new CD drive joins the boot order. */
export function withMediaEffects(
  simulation: Simulation,
  config: Config,
  changes: Guest['pending'],
): Guest['pending'] {
  const effects = { ...changes }
  const order = parseProperties(changes.boot ?? config.boot)
    .get('order')
    ?.split(';')
  const unknown = order?.find((device) => !(device in changes ? changes[device] : config[device]))
  if (changes.boot && unknown) {
    throw new Refusal(`invalid bootorder: device '${unknown}' does not exist`)
  }
  for (const [slot, drive] of Object.entries(changes)) {
    if (drive === null || !isCdDrive(drive)) continue
    const size = sizeOfDisc(simulation, drive)
    if (size !== null) effects[slot] = `${volumeOf(drive)},media=cdrom,size=${formatSize(size)}`
    if (order && !(slot in config) && !order.includes(slot)) {
      order.push(slot)
      effects.boot = `order=${order.join(';')}`
    }
  }
  return effects
}

function sizeOfDisc(simulation: Simulation, drive: string): number | null {
  const volume = volumeOf(drive)
  if (!volume.includes(':iso/')) return null
  const found = isoVolumes(simulation).find(({ volid }) => volid === volume)
  if (!found) throw new Refusal(`volume '${volume}' does not exist`)
  return found.size
}
