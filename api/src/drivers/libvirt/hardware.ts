/** Cores and memory wait for the next start, as does a MAC. The adapter's other settings do not. */

import { DriverError, type Hardware, type MachineRef } from '../driver.ts'
import { adapterOf, isPlugged, macAddressOf } from './devices.ts'
import {
  change,
  type Domain,
  define,
  edited,
  existingDomain,
  updateLive,
  writableDomain,
} from './domains.ts'
import type { Host } from './host.ts'
import { NO_VLAN } from './limitations.ts'
import { readSeed, rewriteSeed } from './seed/index.ts'
import { type Script, sh } from './sh.ts'
import { speedLimitEdit } from './speed-limit.ts'
import { setVlan, takesVlans, vlanOf } from './vlans.ts'
import {
  type Element,
  element,
  ensure,
  find,
  findAll,
  put,
  remove,
  setAttributes,
  valueAt,
} from './xml.ts'

export async function setHardware(
  host: Host,
  machine: MachineRef,
  hardware: Hardware,
): Promise<void> {
  const domain = await writableDomain(host, machine)
  requireBridged(domain)
  const { macAddress, vlan, speedLimit } = hardware
  if (vlan !== null && vlan !== vlanOf(adapterOf(domain.saved)) && !(await takesVlans(host))) {
    throw new DriverError('refused', NO_VLAN.reason)
  }
  const limitSpeed = speedLimit === undefined ? null : await speedLimitEdit(host, speedLimit)
  const connect = (adapter: Element): void => {
    setBridge(adapter, hardware.bridge)
    setVlan(adapter, hardware)
    limitSpeed?.(adapter)
  }
  const hasNewMac = macAddress !== null && macAddress !== macAddressOf(domain.saved)
  const definition = edited(domain.saved, (copy) => {
    setSizes(copy, hardware)
    const adapter = adapterOf(copy)
    if (adapter) connect(adapter)
    if (adapter && hasNewMac) put(adapter, element('mac', { address: macAddress }))
  })
  // The guest finds its adapter by the MAC.
  const seed = hasNewMac ? await readSeed(host, domain) : null
  await change(
    host,
    domain,
    seed && rewriteSeed(seed, { macAddress }),
    definition && define(definition),
    setAutostart(domain, hardware.startsWithHost),
    editLiveAdapter(domain, (adapter) => {
      connect(adapter)
      if (macAddress !== null) setLink(adapter, domain, macAddress)
    }),
  )
}

/** A running adapter keeps its MAC, with which it would draw the traffic of that MAC's next owner. */
function setLink(running: Element, { saved }: Domain, macAddress: string): void {
  const isRight = valueAt(running, 'mac/@address') === macAddress.toLowerCase()
  const isTakenBack = isRight && valueAt(running, 'mac/@address') !== macAddressOf(saved)
  if (!isRight) put(running, element('link', { state: 'down' }))
  if (isTakenBack && isPlugged(adapterOf(saved))) put(running, element('link', { state: 'up' }))
}

/** libvirt can neither filter any other adapter, such as macvtap, nor change its kind while it runs. */
export function requireBridged({ vmid, live }: Domain): void {
  const adapter = live && adapterOf(live)
  if (!adapter) return
  const isOnBridge = valueAt(adapter, 'source/@bridge') !== null && !find(adapter, 'virtualport')
  if (isOnBridge) return
  const message = `The adapter of VM ${vmid} is not on a Linux bridge. Stop the VM, so that Berth can put it on one.`
  throw new DriverError('refused', message)
}

/** Null if the domain is stopped, or the edit changes nothing. */
export function editLiveAdapter(domain: Domain, edit: (adapter: Element) => void): Script | null {
  const adapter = domain.live && adapterOf(domain.live)
  const changed = adapter && edited(adapter, edit)
  return changed ? updateLive(domain, changed) : null
}

/** Null if it is so already. */
export function setAutostart({ uuid, startsWithHost }: Domain, starts: boolean): Script | null {
  if (starts === startsWithHost) return null
  return sh`virsh -q autostart ${uuid} ${!starts && sh`--disable`}`
}

export async function hasPendingChanges(host: Host, vmid: number): Promise<boolean> {
  const { saved, live } = await existingDomain(host, vmid)
  const settingsOf = (definition: Element): string =>
    JSON.stringify([
      coresOf(definition),
      valueAt(definition, 'memory'),
      macAddressOf(definition),
      ['disk', 'interface'].map((kind) =>
        findAll(definition, `devices/${kind}`).map((device) => valueAt(device, 'boot/@order')),
      ),
    ])
  return live !== null && settingsOf(live) !== settingsOf(saved)
}

export function coresOf(definition: Element): number {
  return Number(valueAt(definition, 'vcpu/@current') ?? valueAt(definition, 'vcpu'))
}

/** libvirt gives it in KiB, whatever it was defined in. */
export function memoryBytesOf(definition: Element): number {
  return Number(valueAt(definition, 'memory')) * 1024
}

/** An adapter on one of libvirt's own networks stays there, if that is the bridge. */
export function setBridge(adapter: Element, bridge: string): void {
  if (valueAt(adapter, 'source/@bridge') === bridge) return
  remove(adapter, 'virtualport')
  setAttributes(adapter, { type: 'bridge' })
  put(adapter, element('source', { bridge }))
}

function setSizes(definition: Element, { cores, memoryBytes }: Hardware): void {
  const kibibytes = Math.ceil(memoryBytes / 2 ** 20) * 1024
  const hasNewMemory = kibibytes * 1024 !== memoryBytesOf(definition)
  // libvirt would go by the cells, and drop the new size without a word.
  if ((hasNewMemory || cores !== coresOf(definition)) && find(definition, 'cpu/numa')) {
    const message = 'The VM has NUMA cells, which Berth cannot resize. Remove them on the node.'
    throw new DriverError('refused', message)
  }
  if (hasNewMemory) {
    put(definition, element('memory', { unit: 'KiB' }, kibibytes))
    put(definition, element('currentMemory', { unit: 'KiB' }, kibibytes))
  }
  if (cores === coresOf(definition)) return
  put(definition, element('vcpu', {}, cores))
  remove(definition, 'vcpus')
  // Left to libvirt, each core would be a socket, and Windows uses only the first few.
  put(ensure(definition, 'cpu'), element('topology', { sockets: 1, cores, threads: 1 }))
}
