/** The machine that Berth defines for a new server. */

import { randomBytes, randomUUID } from 'node:crypto'
import type { MachineRef } from '../driver.ts'
import { markerElement } from './marker.ts'
import { nameFor } from './vmids.ts'
import { type Element, element } from './xml.ts'

export interface NewMachine {
  machine: MachineRef
  hasKvm: boolean
  bridge: string
  macAddress: string
  diskFile: string
  seedFile: string
}

/** With QEMU's own prefix. */
export function newMacAddress(): string {
  return `52:54:00${randomBytes(3).toString('hex').replace(/../g, ':$&')}`
}

/** Small, until `setHardware` gives it its sizes. */
export function newDefinition(plan: NewMachine): Element {
  const { machine, hasKvm } = plan
  // Without this limit, an emulated guest costs its host a gigabyte more.
  const translationCache = element('tcg', {}, element('tb-cache', { unit: 'MiB' }, 128))
  return element(
    'domain',
    { type: hasKvm ? 'kvm' : 'qemu' },
    element('name', {}, nameFor(machine.vmid)),
    element('uuid', {}, randomUUID()),
    element('metadata', {}, markerElement(machine.marker)),
    element('memory', { unit: 'MiB' }, 256),
    element('vcpu', {}, 1),
    element('os', {}, element('type', { arch: 'x86_64', machine: 'pc' }, 'hvm')),
    element('features', {}, element('acpi'), element('apic'), !hasKvm && translationCache),
    // Unlike `host-passthrough`, it lets libvirt check that another host can take the guest over.
    hasKvm && element('cpu', { mode: 'host-model' }),
    element('clock', { offset: 'utc' }),
    // A guest that put itself to sleep would look dead.
    element(
      'pm',
      {},
      element('suspend-to-mem', { enabled: 'no' }),
      element('suspend-to-disk', { enabled: 'no' }),
    ),
    element('devices', {}, ...drives(plan), adapter(plan), ...consoles(), ...helpers()),
  )
}

function drives({ diskFile, seedFile }: NewMachine): Element[] {
  const cdDrive = (dev: string, file: string | null): Element =>
    element(
      'disk',
      { type: 'file', device: 'cdrom' },
      element('driver', { name: 'qemu', type: 'raw' }),
      file !== null && element('source', { file }),
      element('target', { dev, bus: 'scsi' }),
      element('readonly'),
    )
  return [
    element(
      'disk',
      { type: 'file', device: 'disk' },
      element('driver', { name: 'qemu', type: 'qcow2', discard: 'unmap' }),
      element('source', { file: diskFile }),
      element('target', { dev: 'vda', bus: 'virtio' }),
      element('boot', { order: 1 }),
    ),
    // Cloud kernels have no driver for any other bus.
    element('controller', { type: 'scsi', model: 'virtio-scsi' }),
    cdDrive('sda', null),
    cdDrive('sdb', seedFile),
  ]
}

function adapter({ bridge, macAddress }: NewMachine): Element {
  return element(
    'interface',
    { type: 'bridge' },
    element('mac', { address: macAddress }),
    element('source', { bridge }),
    element('model', { type: 'virtio' }),
  )
}

/** Neither listens on the network. The tablet keeps the pointer in step. */
function consoles(): Element[] {
  return [
    element('serial', { type: 'pty' }),
    element('graphics', { type: 'vnc' }, element('listen', { type: 'socket' })),
    element('video', {}, element('model', { type: 'vga' })),
    element('input', { type: 'tablet', bus: 'usb' }),
  ]
}

function helpers(): Element[] {
  const agent = element('target', { type: 'virtio', name: 'org.qemu.guest_agent.0' })
  return [
    element('channel', { type: 'unix' }, agent),
    element('memballoon', { model: 'virtio' }, element('stats', { period: 10 })),
    element('rng', { model: 'virtio' }, element('backend', { model: 'random' }, '/dev/urandom')),
  ]
}
