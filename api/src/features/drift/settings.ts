/** Where a server's own VM is not as its aspects would leave it. It only reads. */

import { type DifferingSetting, MIB } from '@berth/contracts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { vlanAfter } from '../../drivers/driver.ts'
import { speedLimitOver } from '../bandwidth/throttle.ts'
import { filterOf } from '../servers/aspects/firewall.ts'
import { hardwareOf } from '../servers/aspects/hardware.ts'
import { machineOf } from '../servers/machine-ref.ts'
import type { ServerRow } from '../servers/store.ts'
import type { Reader } from './search.ts'

/** What hypervisors and their storages round to. A smaller difference is none. */
const GRAIN = { memory: MIB, disk: 64 * MIB, speed_limit: 1000 }

type Name = DifferingSetting['name']
type Value = DifferingSetting['found']

export async function differingSettings(
  services: Reader,
  server: ServerRow,
  machine: FoundMachine,
): Promise<DifferingSetting[]> {
  return [
    ...(await inHardware(services, server, machine)),
    ...differingDisk(server, machine),
    ...(await inFilter(services, server, machine)),
  ]
}

export function differingDisk(server: ServerRow, { disks }: FoundMachine): DifferingSetting[] {
  const size = disks.find(({ id }) => id === server.disks[0])?.bytes ?? server.disk
  return ifApart('disk', size, server.disk)
}

async function inHardware(
  { db }: Reader,
  server: ServerRow,
  { adapters: [adapter], ...machine }: FoundMachine,
): Promise<DifferingSetting[]> {
  const wanted = await hardwareOf(db, server)
  const { bridge = null, vlan = null, macAddress = null, speedLimit = null } = adapter ?? {}
  const wantedSpeed = await speedLimitOver(db, server, speedLimit)
  return [
    ...ifDifferent('cpu', machine.cores, wanted.cores),
    ...ifApart('memory', machine.memoryBytes, wanted.memoryBytes),
    ...ifApart('speed_limit', speedLimit, wantedSpeed),
    ...ifRenamed('bridge', bridge, wanted.bridge),
    ...ifRenamed('vlan', vlan, vlanAfter(vlan, wanted)),
    ...ifRenamed('mac_address', macAddress, wanted.macAddress?.toLowerCase() ?? macAddress),
    ...ifDifferent('starts_with_node', machine.startsWithHost, wanted.startsWithHost),
  ]
}

/** The driver decides whether the filter differs. What the VM shows of it only names the part. */
async function inFilter(
  { db, drivers, installation }: Reader,
  server: ServerRow,
  { filter, adapters, lock }: FoundMachine,
): Promise<DifferingSetting[]> {
  if (!filter.isOn) return [{ name: 'firewall_off', found: null, wanted: null }]
  if (lock !== null) return []
  const wanted = await filterOf(db, server)
  const driver = await drivers.forNode(server.node_id)
  if (await driver.firewall.matches(machineOf(installation, server), wanted)) return []

  const allowed = filter.ownAddresses?.toSorted() ?? null
  const plugged = adapters.slice(1).flatMap(({ id, isPlugged }) => (isPlugged ? [id] : []))
  const parts = [
    ...ifDifferent('address_filter', allowed, wanted.ownAddresses.toSorted()),
    ...ifDifferent('other_adapters', plugged, []),
  ]
  return parts.length > 0 ? parts : [{ name: 'firewall_rules', found: null, wanted: null }]
}

function ifDifferent(name: Name, found: Value, wanted: Value): DifferingSetting[] {
  return JSON.stringify(found) === JSON.stringify(wanted) ? [] : [{ name, found, wanted }]
}

function ifApart(
  name: keyof typeof GRAIN,
  found: number | null,
  wanted: number | null,
): DifferingSetting[] {
  const isClose = found !== null && wanted !== null && Math.abs(found - wanted) < GRAIN[name]
  return isClose ? [] : ifDifferent(name, found, wanted)
}

function ifRenamed(name: Name, ...values: (string | number | null)[]): DifferingSetting[] {
  const [found = null, wanted = null] = values.map((value) =>
    value === null ? null : [String(value)],
  )
  return ifDifferent(name, found, wanted)
}
