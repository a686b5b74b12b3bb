/** What a node keeps of a VM's filter, apart from the domain's reference to it. */

import type { Host } from '../host.ts'
import { lines, print, type Script, sh } from '../sh.ts'
import { nameFor } from '../vmids.ts'
import { type Element, formatXml, parseXml, valueAt } from '../xml.ts'
import { type Entry, entriesIn, filterElement } from './entries.ts'
import {
  RAISE_GUARDS,
  removeAdvertisementRules,
  saveAdvertisementRules,
  showAdvertisementRules,
} from './guards.ts'

export interface StoredFilter {
  entries: Entry[]
  advertisements: string
}

/** Prints nothing if there is no such filter. */
export function showFilter(name: string): Script {
  return sh`
    shown=$(virsh -q nwfilter-dumpxml --nwfilter ${name} 2>&1) && printf %s "$shown" ||
      case $shown in *'not found'*) ;; *) printf %s "$shown" >&2; exit 1 ;; esac`
}

export async function readFilter(
  host: Host,
  vmid: number,
): Promise<{ definition: Element | undefined; stored: StoredFilter }> {
  const { filter, advertisements } = await host.readAll({
    filter: showFilter(nameFor(vmid)),
    advertisements: showAdvertisementRules(vmid),
  })
  const definition = filter === '' ? undefined : parseXml(filter)
  return {
    definition,
    stored: { entries: definition ? entriesIn(definition) : [], advertisements },
  }
}

/** libvirt loads the new entries beside the old ones, and then switches over. */
export function writeFilter(
  vmid: number,
  former: Element | undefined,
  filter: StoredFilter,
): Script {
  const definition = filterElement(nameFor(vmid), valueAt(former, 'uuid'), filter.entries)
  return lines([
    saveAdvertisementRules(vmid, filter.advertisements),
    RAISE_GUARDS,
    sh`${print(formatXml(definition))} | virsh -q nwfilter-define /dev/stdin`,
  ])
}

/** For the target to run, since a domain cannot arrive without its filter. Null if it has none. */
export async function copyOfFilter(
  source: Host,
  target: Host,
  vmid: number,
): Promise<Script | null> {
  const [original, former] = await Promise.all([readFilter(source, vmid), readFilter(target, vmid)])
  return original.definition ? writeFilter(vmid, former.definition, original.stored) : null
}

/** For when the domain is gone. */
export function removeFilter(vmid: number): Script {
  return sh`
    virsh -q nwfilter-undefine ${nameFor(vmid)} 2>/dev/null || true
    ${removeAdvertisementRules(vmid)}`
}
