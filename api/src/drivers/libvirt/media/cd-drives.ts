/** Which disc goes in which of a definition's CD drives. */

import { DriverError } from '../../driver.ts'
import { type Drive, setDriveFile } from '../devices.ts'
import { type Element, element, ensure, findAll, valueAt } from '../xml.ts'

const IDE_NAMES = ['hdc', 'hdd', 'hdb', 'hda']
const SCSI_NAMES = Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => `sd${letter}`)

/** A disc that is in a drive already stays there, and so keeps its place in the boot order. */
export function loadDrives(definition: Element, drives: Drive[], files: readonly string[]): void {
  const toInsert = new Set(files)
  const spare = drives
    .filter(takesImages)
    .filter(({ file }) => file === null || !toInsert.delete(file))
    .map((drive) => drive.element)
  if (drives.length === 0 && files.length === 0) addDrive(definition)

  for (const file of toInsert) {
    const drive = spare.shift() ?? addDrive(definition)
    if (!drive) throw new DriverError('refused', 'The VM has no free slot for another CD drive.')
    setDriveFile(drive, file, 'raw')
  }
  for (const drive of spare.filter(isLoaded)) setDriveFile(drive, null, 'raw')
}

export function isLoaded(drive: Element): boolean {
  return ['file', 'volume', 'dev', 'name'].some((kind) => valueAt(drive, `source/@${kind}`))
}

/** A drive that passes the host's own through, or reads from the network, is the operator's. */
export function takesImages({ element: drive }: Drive): boolean {
  return !isLoaded(drive) || ['file', 'volume'].includes(valueAt(drive, '@type') ?? '')
}

/** On a bus that the VM has, since its guest may have drivers for no other. Null if that is full. */
function addDrive(definition: Element): Element | null {
  const controllers = findAll(definition, 'devices/controller')
  const scsi = controllers.find((one) => valueAt(one, '@model')?.startsWith('virtio-scsi'))
  const hasIde = controllers.some((one) => valueAt(one, '@type') === 'ide')
  const bus = scsi ? 'scsi' : hasIde ? 'ide' : 'sata'
  const taken = findAll(definition, 'devices/disk/target').map((one) => valueAt(one, '@dev'))
  const dev = (bus === 'ide' ? IDE_NAMES : SCSI_NAMES).find((name) => !taken.includes(name))
  if (!dev) return null
  const drive = element(
    'disk',
    { type: 'file', device: 'cdrom' },
    element('driver', { name: 'qemu', type: 'raw' }),
    element('target', { dev, bus }),
    element('readonly'),
    scsi ? freeAddress(definition, scsi) : null,
  )
  ensure(definition, 'devices').children.push(drive)
  return drive
}

/** Left to libvirt, the eighth drive would get a controller of another model. */
function freeAddress(definition: Element, controller: Element): Element {
  const used = findAll(definition, 'devices/*/address').map((one) => valueAt(one, '@unit'))
  let unit = 0
  while (used.includes(String(unit))) unit++
  return element('address', { type: 'drive', controller: valueAt(controller, '@index'), unit })
}
