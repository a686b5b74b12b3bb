/** Finding a VMID's domain, and changing it only while it is what was found. */

import { DriverError, hasFault, isSameMarker, type MachineRef, type Power } from '../driver.ts'
import type { Host } from './host.ts'
import { showLock, takeLock } from './locks.ts'
import { markerIn } from './marker.ts'
import { fail } from './refusals.ts'
import { lines, print, type Script, sh } from './sh.ts'
import { fieldsIn, virshAll } from './virsh.ts'
import { mayComeFromUuid, nameFor, vmidOfDomain } from './vmids.ts'
import { type Element, formatXml, parseXml, valueAt } from './xml.ts'

export interface ListedDomain {
  vmid: number
  name: string
  /** Scripts name a domain by this, so that none reaches a successor of the same name. */
  uuid: string
}

export interface Domain extends ListedDomain {
  power: Power
  /** The kind of task that holds it. */
  lock: string | null
  isPersistent: boolean
  startsWithHost: boolean
  /** As of its next start. */
  saved: Element
  /** As it runs. Null while it is stopped. */
  live: Element | null
  savedText: string
}

export const LIST_DOMAINS = sh`virsh -q list --all --uuid --name`

export function domainsIn(printed: string): ListedDomain[] {
  return Array.from(
    printed.matchAll(/^([\da-f-]{24}[\da-f]{12}) (.+)$/gm),
    ([, uuid = '', padded = '']) => {
      const name = padded.trimEnd()
      return { vmid: vmidOfDomain({ name, uuid }), name, uuid }
    },
  )
}

export async function listDomains(host: Host): Promise<ListedDomain[]> {
  return domainsIn(await host.read(LIST_DOMAINS))
}

/** Null only when libvirt's list confirms that there is none. */
export function findDomain(host: Host, vmid: number): Promise<Domain | null> {
  return lookUp(host, vmid, (reference) => fetchDomain(host, vmid, reference))
}

/** Calls `ask` with what virsh knows the VMID's domain by, mostly without having to list them. */
export async function lookUp<T>(
  host: Host,
  vmid: number,
  ask: (reference: string) => Promise<T>,
): Promise<T | null> {
  async function listed(): Promise<string | null> {
    const [first, second] = (await listDomains(host)).filter((domain) => domain.vmid === vmid)
    if (!first || !second) return first?.uuid ?? null
    const message = `The domains ${first.name} and ${second.name} both have VMID ${vmid}. Give one another UUID.`
    throw new DriverError('wrong_machine', message)
  }
  const reference = mayComeFromUuid(vmid) ? await listed() : nameFor(vmid)
  if (reference === null) return null
  try {
    return await ask(reference)
  } catch (error) {
    if (!hasFault(error, 'refused')) throw error
    // virsh has the same words for a domain that it lacks and for one that it could not get.
    const uuid = await listed()
    return uuid === null ? null : ask(uuid)
  }
}

export function missing(vmid: number): DriverError {
  return new DriverError('missing', `VM ${vmid} does not exist.`)
}

export async function existingDomain(host: Host, vmid: number): Promise<Domain> {
  const domain = await findDomain(host, vmid)
  if (!domain) throw missing(vmid)
  return domain
}

/** It carries the marker, but may be locked. */
export async function ownDomain(host: Host, { vmid, marker }: MachineRef): Promise<Domain> {
  const domain = await existingDomain(host, vmid)
  const carried = markerIn(domain.saved)
  if (carried && isSameMarker(carried, marker)) return domain
  throw new DriverError('wrong_machine', `VM ${vmid} does not carry this server's marker.`)
}

/** The gate in front of every write. */
export async function writableDomain(host: Host, machine: MachineRef): Promise<Domain> {
  const domain = await ownDomain(host, machine)
  if (domain.lock === null) return domain
  throw new DriverError('busy', `VM ${domain.vmid} is locked (${domain.lock}).`)
}

/** Runs the scripts under the VM's lock, unless its definition has changed since it was read. */
export async function change(
  host: Host,
  domain: Domain,
  ...scripts: (Script | null | false)[]
): Promise<void> {
  if (!scripts.some(Boolean)) return
  await host.write(lines([takeLock(domain.vmid), requireUnchanged(domain), ...scripts]))
}

export function requireUnchanged({ vmid, uuid, savedText }: Domain): Script {
  return sh`
    [ "$(virsh -q dumpxml --inactive --security-info ${uuid})" = ${savedText} ] ||
      ${fail('busy', `VM ${vmid} was changed by somebody else meanwhile.`)}`
}

/** A condition for a script. It does not hold if libvirt gives no answer. */
export function isShutOff(uuid: string): Script {
  return sh`[ "$(virsh -q domstate ${uuid})" = 'shut off' ]`
}

/** A copy with the edit made, or null if the edit changes nothing. */
export function edited(original: Element, edit: (copy: Element) => void): Element | null {
  const copy = structuredClone(original)
  edit(copy)
  return formatXml(copy) === formatXml(original) ? null : copy
}

export function define(definition: Element): Script {
  return sh`${print(formatXml(definition))} | virsh -q define /dev/stdin`
}

/** Changes one device of the running domain, such as an adapter or a CD drive. */
export function updateLive({ uuid }: Domain, device: Element): Script {
  return sh`${print(formatXml(device))} | virsh -q update-device ${uuid} /dev/stdin --live --force`
}

async function fetchDomain(host: Host, vmid: number, reference: string): Promise<Domain> {
  // The lock first: a task that ends in between then looks busy, and never looks unfinished.
  const { lock, described, lockAfter } = await host.readAll({
    lock: showLock(vmid),
    described: virshAll(
      sh`dominfo ${reference}`,
      sh`dumpxml --security-info ${reference}`,
      sh`dumpxml --security-info --inactive ${reference}`,
    ),
    lockAfter: showLock(vmid),
  })
  const [info = '', currentText, savedText] = described.split(/^(?=<domain )/m)
  const fields = fieldsIn(info)
  if (!currentText || !savedText || !fields.has('State')) {
    throw new DriverError('busy', `VM ${vmid} was changed by somebody else meanwhile.`)
  }
  const [current, saved] = [parseXml(currentText), parseXml(savedText)]
  const live = valueAt(current, '@id') === null ? null : current
  return {
    vmid,
    name: valueAt(saved, 'name') ?? '',
    uuid: valueAt(saved, 'uuid') ?? '',
    power: live === null ? 'stopped' : powerNamed(fields.get('State')),
    lock: lockAfter || lock || null,
    isPersistent: fields.get('Persistent') === 'yes',
    startsWithHost: fields.get('Autostart') === 'enable',
    saved,
    live,
    savedText: savedText.trimEnd(),
  }
}

function powerNamed(state = ''): Power {
  return /^(paused|pmsuspended|crashed)$/.test(state) ? 'paused' : 'running'
}
