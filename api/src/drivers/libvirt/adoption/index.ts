/** Domains that somebody else defined. */

import type { AdoptionDriver } from '../../adoption.ts'
import { DriverError, isSameMarker, type MachineRef, type Marker } from '../../driver.ts'
import { adapterOf } from '../devices.ts'
import {
  change,
  define,
  edited,
  findDomain,
  listDomains,
  missing,
  writableDomain,
} from '../domains.ts'
import { editLiveAdapter, setAutostart } from '../hardware.ts'
import type { Host } from '../host.ts'
import { findImage } from '../images.ts'
import { MARKER_NAMESPACE, markerElementIn, markerIn } from '../marker.ts'
import { adoptedDiskOf } from '../own-files.ts'
import { sh } from '../sh.ts'
import { speedLimitEdit } from '../speed-limit.ts'
import { type Element, element, ensure, find, formatXml, remove } from '../xml.ts'
import { describe } from './describe.ts'

export function adoptionOf(host: Host): AdoptionDriver {
  return {
    async vmids(): Promise<number[]> {
      const vmids = (await listDomains(host)).map(({ vmid }) => vmid)
      return [...new Set(vmids)].toSorted((a, b) => a - b)
    },
    describe: (vmid) => describe(host, vmid),
    mark: (machine, replaced) => mark(host, machine, replaced),

    async unmark(machine): Promise<void> {
      const domain = await writableDomain(host, machine)
      const { uuid, saved, live } = domain
      const fromLive = live && sh`virsh -q metadata ${uuid} ${MARKER_NAMESPACE} --live --remove`
      await change(host, domain, define(withoutMarker(saved)), fromLive)
    },

    async setStartsWithHost(machine, starts): Promise<void> {
      const domain = await writableDomain(host, machine)
      await change(host, domain, setAutostart(domain, starts))
    },

    async setSpeedLimit(machine, speedLimit): Promise<void> {
      const domain = await writableDomain(host, machine)
      const limit = await speedLimitEdit(host, speedLimit)
      const definition = edited(domain.saved, (copy) => {
        const adapter = adapterOf(copy)
        if (adapter) limit(adapter)
      })
      await change(host, domain, definition && define(definition), editLiveAdapter(domain, limit))
    },
  }
}

async function mark(
  host: Host,
  { vmid, marker }: MachineRef,
  replaced: readonly Marker[],
): Promise<void> {
  const domain = await findDomain(host, vmid)
  if (!domain) {
    if (!(await findImage(host, vmid))) throw missing(vmid)
    throw new DriverError('wrong_machine', `VM ${vmid} is a template.`)
  }
  const carried = markerIn(domain.saved)
  if (carried && isSameMarker(carried, marker)) return
  if (carried && !replaced.some((seen) => isSameMarker(seen, carried))) {
    throw new DriverError('wrong_machine', `VM ${vmid} does not carry this server's marker.`)
  }
  if (domain.lock !== null) throw new DriverError('busy', `VM ${vmid} is locked (${domain.lock}).`)

  const written = element('marker', {
    installation: marker.installationId,
    server: marker.serverUuid,
    vmid: marker.vmid,
    disk: adoptedDiskOf(domain),
  })
  await change(
    host,
    domain,
    // Or it would be gone at its first stop.
    !domain.isPersistent && define(domain.saved),
    sh`virsh -q metadata ${domain.uuid} ${MARKER_NAMESPACE} --config ${domain.live && sh`--live`} \
      --key berth --set ${formatXml(written)}`,
  )
}

/** virsh would leave an empty `<metadata>` behind. */
function withoutMarker(definition: Element): Element {
  const copy = structuredClone(definition)
  const marker = markerElementIn(copy)
  if (marker) remove(ensure(copy, 'metadata'), marker)
  if (!find(copy, 'metadata/*')) remove(copy, 'metadata')
  return copy
}
