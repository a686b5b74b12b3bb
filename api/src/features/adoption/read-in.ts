import { HOSTNAME, MIB, sshKeys } from '@berth/contracts'
import * as v from 'valibot'
import { type Database, json } from '../../database/database.ts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { bootOrderOf } from '../../drivers/media.ts'
import { ownSpeedLimit } from '../bandwidth/throttle.ts'
import { networkOf } from '../ipam/guest-network.ts'
import { nodeRow } from '../nodes/store.ts'
import { wholeMib } from '../servers/room.ts'
import type { ServerChanges, ServerRow } from '../servers/store.ts'
import { readFirewall } from './firewall.ts'
import { sizesKeptFor } from './kept-sizes.ts'
import { canonical } from './used-addresses.ts'

/** The VM's settings as the server's columns. Its addresses must have been linked. */
export async function columnsFrom(
  db: Database,
  server: ServerRow,
  { disks, devices, guest, filter, adapters: [adapter], ...machine }: FoundMachine,
): Promise<ServerChanges> {
  const { network } = await nodeRow(db, server.node_id)
  const { vlan } = await networkOf(db, server.id)
  const isos = await db.query
    .selectFrom('isos')
    .select(['id', 'storage', 'file_name'])
    .where('node_id', '=', server.node_id)
    .execute()
  const mounted = isos.filter(({ storage, file_name }) =>
    devices.some(({ disc }) => disc?.storage === storage && disc.fileName === file_name),
  )
  // The disks that a VM already had managed stay so, whatever it boots from by now.
  const known = disks.find(({ id }) => id === server.disks[0])
  const main = known ?? disks[0]
  const kept = await sizesKeptFor(db, server)
  return {
    cpu: kept.cpu ?? machine.cores,
    memory: kept.memory ?? machine.memoryBytes,
    disk: Math.max(kept.disk ?? MIB, wholeMib(main?.bytes ?? 0)),
    disks: known ? server.disks : disks.slice(0, 1).map(({ id }) => id),
    mac_address: adapter?.macAddress ?? null,
    own_bridge: adapter?.bridge === network ? null : (adapter?.bridge ?? null),
    own_vlan: vlan === null ? (adapter?.vlan ?? null) : null,
    former_vlans: [],
    own_speed_limit: ownSpeedLimit(server, adapter?.speedLimit ?? null),
    boot_order: bootOrderOf(devices),
    iso_ids: mounted.map(({ id }) => id),
    nameservers: guest?.nameservers.map(canonical) ?? [],
    ssh_keys: [...new Set(guest?.sshKeys.flatMap(readableKey))],
    firewall: json({ version: server.firewall.version + 1, ...readFirewall(filter).firewall }),
  }
}

export function hostnameOf({ name, vmid }: Pick<FoundMachine, 'name' | 'vmid'>): string {
  return name !== null && name.length <= 253 && HOSTNAME.test(name) ? name : `vm-${vmid}`
}

/** A key that Berth would change, such as by dropping its options, is not the same grant. */
function readableKey(line: string): string[] {
  const keys = v.safeParse(sshKeys(), line)
  return keys.success && keys.output[0] === line.replace(/\s+/g, ' ') ? keys.output : []
}
