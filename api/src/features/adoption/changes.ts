/** Compares a VM with what the aspects would make of it. No database or node is in here. */

import { isDeepStrictEqual } from 'node:util'
import { type AdoptionChange, CHANGE_KINDS, type Firewall } from '@berth/contracts'
import type { FoundAddress, FoundMachine } from '../../drivers/adoption.ts'
import { type Guest, type Hardware, vlanAfter } from '../../drivers/driver.ts'
import { bootOrderOf, type Disc, type Media } from '../../drivers/media.ts'
import { readFirewall } from './firewall.ts'
import { canonical } from './used-addresses.ts'

export interface Wanted {
  hardware: Required<Pick<Hardware, 'speedLimit'>> & Hardware
  diskBytes: number
  /** The ids of the disks that Berth manages. */
  disks: readonly string[]
  media: Media
  guest: Omit<Guest, 'password' | 'loginUser'>
  firewall: Omit<Firewall, 'version'>
  ownAddresses: readonly string[]
  /** Those that the VM uses, but that `ownAddresses` do not cover. */
  blockedAddresses: readonly string[]
}

type Kind = AdoptionChange['kind']
type Setting = number | string | readonly string[] | null
type Findings = (AdoptionChange | false)[]

const LAST_RISK = CHANGE_KINDS.indexOf('host_keys')
const FIRST_NOTE = CHANGE_KINDS.indexOf('unmanaged_disks')

export function changesTo(machine: FoundMachine, wanted: Wanted): AdoptionChange[] {
  return [toHardware, toAdapters, toMedia, toGuest, toFirewall]
    .flatMap((compare) => compare(machine, wanted))
    .filter((found) => found !== false)
    .sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind))
}

function toHardware(machine: FoundMachine, { hardware, diskBytes, disks }: Wanted): Findings {
  const size = machine.disks.find(({ id }) => id === disks[0])?.bytes ?? diskBytes
  const others = machine.disks.map(({ id }) => id).filter((id) => !disks.includes(id))
  return [
    ifDifferent('cpu', machine.cores, hardware.cores),
    machine.hasOwnCpuLayout && change('cpu_layout'),
    ifDifferent('memory', machine.memoryBytes, hardware.memoryBytes),
    size < diskBytes && change('disk', size, diskBytes),
    !machine.startsWithHost && hardware.startsWithHost && change('starts_with_node'),
    ifAny('unmanaged_disks', others),
  ]
}

function toAdapters(
  { adapters: [first, ...others] }: FoundMachine,
  { hardware }: Wanted,
): Findings {
  if (!first) return [change('adapter_added')]
  const rounded = (speed: number | null): number | null => speed && Math.round(speed)
  const plugged = others.filter(({ isPlugged }) => isPlugged).map(({ id }) => id)
  const vlan = vlanAfter(first.vlan, hardware)
  return [
    ifDifferent('bridge', first.bridge, hardware.bridge),
    ifDifferent('vlan', first.vlan?.toString() ?? null, vlan?.toString() ?? null),
    ifDifferent('mac_address', first.macAddress, hardware.macAddress ?? first.macAddress),
    ifDifferent('speed_limit', rounded(first.speedLimit), rounded(hardware.speedLimit)),
    ifAny('adapters_unplugged', plugged),
  ]
}

function toMedia({ devices }: FoundMachine, { media }: Wanted): Findings {
  const nameOf = ({ storage, fileName }: Disc): string => `${storage}:${fileName}`
  const present = devices.flatMap(({ disc }) => (disc ? [nameOf(disc)] : []))
  const discs = media.discs.map(nameOf)
  const order = bootOrderOf(devices)
  const wantedOrder = media.bootOrder?.filter((id) => devices.some((device) => device.id === id))
  return [
    ifAny('discs_ejected', without(present, discs)),
    ifAny('discs_inserted', without(discs, present)),
    devices.every(({ kind }) => kind !== 'cdrom') && change('cd_drive'),
    ifDifferent('boot_order', order, wantedOrder?.length ? wantedOrder : order),
  ]
}

function toGuest({ guest: found, name }: FoundMachine, { guest }: Wanted): Findings {
  if (!found) return [change('no_cloud_init')]
  const present = [found.ipv4, found.ipv6]
  // A server without any address is left its DHCP setting.
  const future =
    guest.ipv4 || guest.ipv6
      ? [guest.ipv4, guest.ipv6]
      : present.filter((address) => address === 'automatic')
  const nameservers = found.nameservers.map(canonical)
  const keys = found.sshKeys.map((line) => line.replace(/\s+/g, ' '))
  const [lostKeys, newKeys] = [without(keys, guest.sshKeys), without(guest.sshKeys, keys)]
  const changes = [
    ifDifferent('guest_addresses', [...spelled(present), ...found.otherAddresses], spelled(future)),
    ifDifferent('hostname', name, guest.hostname),
    ifDifferent('nameservers', nameservers, guest.nameservers ?? nameservers),
    !isDeepStrictEqual(keys, [...guest.sshKeys]) && change('ssh_keys', lostKeys, newKeys),
  ]
  return [
    ...changes,
    changes.some(Boolean) && change('host_keys'),
    present.includes('automatic') && change('dhcp'),
  ]
}

function toFirewall({ filter, guest }: FoundMachine, wanted: Wanted): Findings {
  const { ownAddresses, blockedAddresses } = wanted
  const { firewall, dropped, widened } = readFirewall(filter)
  const isBound = filter.isOn && filter.ownAddresses !== null
  // Without a filter, only cloud-init hints at the addresses that the guest has taken.
  const isKnown = spelled([guest?.ipv4 ?? null, guest?.ipv6 ?? null]).some((one) => one !== 'DHCP')
  const binding = isKnown ? 'anti_spoofing' : 'unknown_addresses'
  return [
    ownAddresses.length === 0 && change('no_address'),
    ownAddresses.length > 0 && !isBound && change(binding, null, ownAddresses),
    ifAny('addresses_blocked', blockedAddresses),
    ifAny('rules_dropped', dropped),
    ifAny('filter_options', filter.relaxations),
    ifAny('rules_widened', widened),
    ifAny('lists_removed', filter.lists),
    !isDeepStrictEqual(effectOf(firewall), effectOf(wanted.firewall)) && change('rules_replaced'),
  ]
}

function effectOf({ inbound_policy, outbound_policy, rules }: Wanted['firewall']): unknown {
  const active = rules.filter(({ enabled }) => enabled).map((rule) => ({ ...rule, comment: '' }))
  return [inbound_policy, outbound_policy, active]
}

function spelled(addresses: FoundAddress[]): string[] {
  return addresses.flatMap((found) => {
    if (found === null) return []
    if (found === 'automatic') return ['DHCP']
    const gateway = found.gateway === null ? '' : ` via ${canonical(found.gateway)}`
    return [`${canonical(found.address)}/${found.prefix}${gateway}`]
  })
}

function without(items: readonly string[], others: readonly string[]): string[] {
  return items.filter((item) => !others.includes(item))
}

function ifDifferent(kind: Kind, from: Setting, to: Setting): AdoptionChange | false {
  return !isDeepStrictEqual(from, to) && change(kind, from, to)
}

function ifAny(kind: Kind, items: readonly string[]): AdoptionChange | false {
  return items.length > 0 && change(kind, items)
}

function change(kind: Kind, from: Setting = null, to: Setting = null): AdoptionChange {
  const rank = CHANGE_KINDS.indexOf(kind)
  const severity = rank <= LAST_RISK ? 'risk' : rank < FIRST_NOTE ? 'change' : 'note'
  const sent = (setting: Setting): AdoptionChange['from'] =>
    setting === null || typeof setting === 'number' ? setting : [setting].flat()
  return { kind, severity, from: sent(from), to: sent(to) }
}
