/** Reading and changing which of a definition's devices the firmware tries. */

import type { BootDevice } from '../../media.ts'
import { type Drive, disksOf } from '../devices.ts'
import { type Element, element, ensure, findAll, put, remove, valueAt } from '../xml.ts'

export interface Bootable extends Pick<BootDevice, 'id' | 'kind' | 'boots'> {
  element: Element
}

const NAMES_OF_KINDS = { disk: 'hd', cdrom: 'cdrom', network: 'network' }

/** Those that boot, in their order, and then the rest. */
export function bootablesOf(definition: Element, cdDrives: Drive[]): Bootable[] {
  const adapters = findAll(definition, 'devices/interface')
  const devices = [
    ...disksOf(definition).map(({ id, element }) => ({ id, element, kind: 'disk' as const })),
    ...cdDrives.map(({ id, element }) => ({ id, element, kind: 'cdrom' as const })),
    ...adapters.map((element, index) => ({ id: `net${index}`, element, kind: 'network' as const })),
  ]
  // A definition may list kinds of device instead, each of which means the first of its kind.
  const kinds = findAll(definition, 'os/boot').map((boot) => valueAt(boot, '@dev'))
  const turnOf = (device: (typeof devices)[number]): number => {
    const isFirst = devices.find(({ kind }) => kind === device.kind) === device
    const byKind = isFirst ? kinds.indexOf(NAMES_OF_KINDS[device.kind]) + 1 : 0
    return Number(valueAt(device.element, 'boot/@order') ?? byKind)
  }
  const booting = devices.filter(turnOf).toSorted((a, b) => turnOf(a) - turnOf(b))
  return [...new Set([...booting, ...devices])].map((device) => ({
    ...device,
    boots: booting.includes(device),
  }))
}

export function setBootOrder(
  definition: Element,
  devices: Bootable[],
  wanted: readonly string[],
): void {
  const present = wanted.flatMap((id) => devices.filter((device) => device.id === id))
  // After a restore, the order may be that of another machine, whose disk had another name.
  if (present.length < wanted.length && !present.some(({ kind }) => kind === 'disk')) return
  const idsOf = (list: Bootable[]): string => list.map(({ id }) => id).join()
  if (present.length === 0 || idsOf(present) === idsOf(devices.filter(({ boots }) => boots))) return

  for (const holder of [ensure(definition, 'os'), ...findAll(definition, 'devices/*')]) {
    remove(holder, 'boot')
  }
  for (const [index, device] of present.entries()) {
    put(device.element, element('boot', { order: index + 1 }))
  }
}
