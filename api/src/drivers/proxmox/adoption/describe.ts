import querystring from 'node:querystring'
import type { FoundAdapter, FoundAddress, FoundGuest, FoundMachine } from '../../adoption.ts'
import { bootDevicesOf } from '../boot-devices.ts'
import type { Client } from '../client.ts'
import { adapterSlotOf, macAddressOf, slotsOf, speedLimitOf } from '../devices.ts'
import { findConfig, machineOf } from '../lookup.ts'
import { markersIn } from '../marker.ts'
import { parseProperties, parseSize } from '../property-string.ts'
import { powerOf } from '../readings.ts'
import { type Config, Status } from '../replies.ts'
import { filterOf } from './filter.ts'

const DEFAULT_MEMORY_MIB = 512

export async function describe(client: Client, vmid: number): Promise<FoundMachine | null> {
  const config = await findConfig(client, vmid)
  if (config === null) return null
  // One request at a time. Each at once would take a new connection, which costs more than it saves.
  const status = await client.request('GET', `${client.vmPath(vmid)}/status/current`, Status)
  const filter = await filterOf(client, vmid, config)
  const { isTemplate, lock, disks, nameservers, takesGuestSettings } = machineOf(vmid, config)
  const sockets = Number(config.sockets ?? 1)
  // Since version 8.1 this may be a property string.
  const memory = parseProperties(config.memory)
  return {
    vmid,
    name: config.name ?? null,
    isTemplate,
    power: powerOf(status),
    lock,
    isHighlyAvailable: status.ha?.managed ?? false,
    markers: markersIn(config.description),
    cores: Number(config.vcpus ?? sockets * Number(config.cores ?? 1)),
    hasOwnCpuLayout: sockets !== 1 || config.vcpus !== undefined,
    memoryBytes: Number(memory.get('') ?? memory.get('current') ?? DEFAULT_MEMORY_MIB) * 2 ** 20,
    disks: disks.map((id) => ({ id, bytes: parseSize(parseProperties(config[id]).get('size')) })),
    devices: bootDevicesOf(config),
    adapters: slotsOf(config, 'net').map((id) => adapterOf(id, config[id])),
    startsWithHost: config.onboot === '1',
    guest: takesGuestSettings ? guestOf(config, nameservers) : null,
    filter,
  }
}

function adapterOf(id: string, adapter: string | undefined): FoundAdapter {
  const properties = parseProperties(adapter)
  return {
    id,
    bridge: properties.get('bridge') ?? null,
    vlan: Number(properties.get('tag')) || null,
    macAddress: macAddressOf(adapter),
    speedLimit: speedLimitOf(adapter),
    isPlugged: properties.get('link_down') !== '1',
  }
}

function guestOf(config: Config, nameservers: string[]): FoundGuest {
  const first = adapterSlotOf(config).replace('net', 'ipconfig')
  const settings = parseProperties(config[first])
  const others = slotsOf(config, 'ipconfig').filter((slot) => slot !== first)
  return {
    sshKeys: querystring
      .unescape(config.sshkeys ?? '')
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line !== ''),
    nameservers,
    ipv4: addressOf(settings.get('ip'), settings.get('gw')),
    ipv6: addressOf(settings.get('ip6'), settings.get('gw6')),
    otherAddresses: others
      .flatMap((slot) => [...parseProperties(config[slot]).values()])
      .filter((value) => value.includes('/')),
  }
}

function addressOf(setting: string | undefined, gateway: string | undefined): FoundAddress {
  if (setting === 'dhcp' || setting === 'auto') return 'automatic'
  const [address, prefix] = setting?.split('/') ?? []
  return address && prefix ? { address, prefix: Number(prefix), gateway: gateway ?? null } : null
}
