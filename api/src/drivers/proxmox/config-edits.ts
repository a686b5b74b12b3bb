/** Turns what Berth wants into changes to a VM's configuration. */
import { isIPv6 } from 'node:net'
import { DriverError, type Guest, type Hardware } from '../driver.ts'
import {
  adapterSlotOf,
  editAdapter,
  hasCloudInitDrive,
  overridingSnippetOf,
  slotsOf,
} from './devices.ts'
import { formatProperties, parseProperties } from './property-string.ts'
import type { Config } from './replies.ts'

/** Null removes an option, and undefined leaves it alone. */
export type Edits = Record<string, string | number | null | undefined>

export function wholeMebibytes(bytes: number): number {
  return Math.ceil(bytes / 2 ** 20)
}

export function hardwareEdits(config: Config, hardware: Hardware): Edits {
  const memory = wholeMebibytes(hardware.memoryBytes)
  const adapter = adapterSlotOf(config)
  return {
    cores: hardware.cores,
    // A template's sockets would multiply the cores, and its `vcpus` would cap them.
    sockets: config.sockets && 1,
    vcpus: null,
    memory,
    balloon: Number(config.balloon) > memory ? memory : undefined,
    onboot: Number(hardware.startsWithHost),
    [adapter]: editAdapter(config[adapter], hardware),
  }
}

export function guestEdits(config: Config, guest: Guest): Edits {
  return {
    name: guest.hostname,
    ciuser: guest.loginUser ?? undefined,
    cipassword: guest.password ?? undefined,
    // Proxmox wants the keys percent-encoded once more than the form already does.
    sshkeys: encodeURIComponent(guest.sshKeys.join('\n')) || null,
    ...addressEdits(config, guest),
    ...(guest.nameservers && { nameserver: guest.nameservers.join(' ') || null }),
  }
}

export function assertCloudInitApplies(config: Config): void {
  if (!hasCloudInitDrive(config)) {
    throw new DriverError('refused', 'The VM has no cloud-init drive. Add one to its template.')
  }
  const overriding = overridingSnippetOf(config)
  if (overriding) {
    throw new DriverError(
      'refused',
      `The VM's "${overriding}" cloud-init snippet would override the server's own settings. Remove it from the template's cicustom.`,
    )
  }
}

function addressEdits(config: Config, { ipv4, ipv6 }: Guest): Edits {
  const edits: Edits = {}
  for (const slot of slotsOf(config, 'ipconfig')) edits[slot] = automaticPartOf(config[slot])

  const assigned = [
    ipv4 && `ip=${ipv4.address}/${ipv4.prefix},gw=${ipv4.gateway}`,
    ipv6 && `ip6=${ipv6.address}/${ipv6.prefix},gw6=${ipv6.gateway}`,
  ].filter((settings) => settings !== null)
  if (assigned.length > 0) {
    edits[adapterSlotOf(config).replace('net', 'ipconfig')] = assigned.join(',')
  }
  if (ipv6 && !ipv4) {
    const nameservers = config.nameserver?.split(/[\s,;]+/) ?? []
    edits.nameserver = nameservers.filter((server) => isIPv6(server)).join(' ') || null
  }
  return edits
}

/** A template's static address would be shared by all its clones. DHCP and SLAAC may stay. */
function automaticPartOf(ipconfig: string | undefined): string | null {
  const settings = [...parseProperties(ipconfig)]
  return formatProperties(settings.filter(([, value]) => /^(dhcp|auto)$/.test(value))) || null
}
