/** An old disk may boot only on its old machine, such as an adopted one with UEFI. */

import { cdDrivesOf, disksOf, isSeed, setDriveFile } from '../devices.ts'
import { type Element, ensure, find, findAll, put, remove, setAttributes, valueAt } from '../xml.ts'

export interface RestoredFiles {
  disks: readonly { id: string; file: string; format: string }[]
  seed: string | null
}

/** The archive's machine, with today's identity, adapters and discs. None of its drives' paths stays. */
export function restoredDefinition(
  archived: Element,
  today: Element,
  files: RestoredFiles,
): Element {
  const definition = structuredClone(archived)
  const devices = ensure(definition, 'devices')
  for (const name of ['name', 'uuid', 'metadata']) takeOver(definition, today, name)
  // The archive may be another node's.
  setAttributes(definition, { type: valueAt(today, '@type') })
  takeOver(devices, find(today, 'devices'), 'emulator')

  for (const { id, element } of disksOf(definition)) {
    const disk = files.disks.find((restored) => restored.id === id)
    if (disk) setDriveFile(element, disk.file, disk.format)
    else remove(devices, element)
  }
  for (const drive of cdDrivesOf(definition)) {
    const present = cdDrivesOf(today).find((other) => other.id === drive.id && !isSeed(other))
    setDriveFile(drive.element, isSeed(drive) ? files.seed : (present?.file ?? null), 'raw')
  }

  const former = findAll(devices, 'interface')
  remove(devices, 'interface')
  for (const [index, adapter] of structuredClone(findAll(today, 'devices/interface')).entries()) {
    // Today's slot or turn to boot may be another device's on this machine.
    for (const name of ['address', 'boot']) takeOver(adapter, former[index], name)
    devices.children.push(adapter)
  }
  return definition
}

function takeOver(target: Element, source: Element | undefined, name: string): void {
  const child = find(source, name)
  if (child) put(target, child)
  else remove(target, name)
}
