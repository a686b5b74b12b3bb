/** Reading a domain's devices, whoever defined them. */

import { basename } from 'node:path/posix'
import { nameFor, vmidOfDomain } from './vmids.ts'
import { type Element, ensure, find, findAll, remove, setAttributes, valueAt } from './xml.ts'

export interface Drive {
  /** Its name in the domain, such as `vda`. */
  id: string
  /** Null for an empty drive, and for a source that is no file. */
  file: string | null
  /** Such as `qcow2`. */
  format: string | null
  element: Element
}

/** The boot disk first. */
export function disksOf(definition: Element): Drive[] {
  const place = ({ element }: Drive): number => Number(valueAt(element, 'boot/@order') ?? 1e6)
  return drivesOf(definition, 'disk').toSorted((a, b) => place(a) - place(b))
}

/** Less those that are read-only or shared, whose content is not this VM's to copy or replace. */
export function ownDisksOf(definition: Element): Drive[] {
  return disksOf(definition).filter(
    ({ element }) => !find(element, 'readonly') && !find(element, 'shareable'),
  )
}

/** Null empties it. All that described its former source goes. */
export function setDriveFile(drive: Element, file: string | null, format: string): void {
  for (const name of ['source', 'backingStore', 'auth', 'encryption']) remove(drive, name)
  setAttributes(drive, { type: 'file' })
  setAttributes(ensure(drive, 'driver'), { name: 'qemu', type: format })
  if (file !== null) setAttributes(ensure(drive, 'source'), { file })
}

/** The seed's is among them. */
export function cdDrivesOf(definition: Element): Drive[] {
  return drivesOf(definition, 'cdrom')
}

export function isSeed({ file }: Pick<Drive, 'file'>): boolean {
  return file !== null && /^berth-\d+-seed\.iso$/.test(basename(file))
}

/** Null unless the domain has a seed of Berth's. A copy of a domain still names its original's. */
export function seedFileOf(definition: Element): string | null {
  const [name, uuid] = [valueAt(definition, 'name') ?? '', valueAt(definition, 'uuid') ?? '']
  const own = `/${nameFor(vmidOfDomain({ name, uuid }))}-seed.iso`
  return cdDrivesOf(definition).find(({ file }) => file?.endsWith(own))?.file ?? null
}

/** The first one, which is the one that Berth manages. */
export function adapterOf(definition: Element): Element | undefined {
  return findAll(definition, 'devices/interface')[0]
}

export function macAddressOf(definition: Element): string | null {
  return valueAt(adapterOf(definition), 'mac/@address')?.toLowerCase() ?? null
}

export function isPlugged(adapter: Element | undefined): boolean {
  return valueAt(adapter, 'link/@state') !== 'down'
}

function drivesOf(definition: Element, device: 'disk' | 'cdrom'): Drive[] {
  return findAll(definition, 'devices/disk')
    .filter((element) => (valueAt(element, '@device') ?? 'disk') === device)
    .map((element) => ({
      id: valueAt(element, 'target/@dev') ?? '',
      file: valueAt(element, 'source/@file'),
      format: valueAt(element, 'driver/@type'),
      element,
    }))
}
