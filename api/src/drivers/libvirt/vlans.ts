import type { Hardware } from '../driver.ts'
import type { Host } from './host.ts'
import { versionOf } from './version.ts'
import { type Element, element, put, remove, valueAt } from './xml.ts'

/** The first libvirt that tags a guest's port on a Linux bridge. */
const FIRST_WITH_VLANS = 11

export async function takesVlans(host: Host): Promise<boolean> {
  return Number.parseInt(await versionOf(host), 10) >= FIRST_WITH_VLANS
}

export function vlanOf(adapter: Element | undefined): number | null {
  const id = valueAt(adapter, 'vlan/tag/@id')
  return id === null ? null : Number(id)
}

export function setVlan(adapter: Element, { vlan, formerVlans = [] }: Hardware): void {
  const present = vlanOf(adapter)
  if (vlan === present) return
  if (vlan !== null) put(adapter, element('vlan', {}, element('tag', { id: vlan })))
  else if (formerVlans.some((former) => former === present)) remove(adapter, 'vlan')
}
