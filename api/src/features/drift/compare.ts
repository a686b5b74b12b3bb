/** Compares one VMID of a node with the database. It writes to neither. */

import type { Difference, DifferingSetting } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { noneIfElsewhere } from '../../drivers/driver.ts'
import { addressesUsedBy } from '../adoption/used-addresses.ts'
import { mustStayOff } from '../servers/aspects/suspension.ts'
import { type ServerQuery, type ServerRow, servers } from '../servers/store.ts'
import type { Place, Reader, Search } from './search.ts'
import { differingSettings } from './settings.ts'

export interface Comparison {
  /** The server whose VM this should be or, failing that, the one that its marker names. */
  server: ServerRow | undefined
  differences: Difference[]
  /** False while the VM is locked or cannot be placed: somebody may be at work on it. */
  isFinal: boolean
  /** The server's own VM, if it is where it should be and its settings were compared. */
  machine?: FoundMachine
  /** The VM's bridge, if that is the one that it should have. */
  agreedBridge?: string | null
  /** The VM is the server's own, and the database has it on this other node. */
  arrivedFrom?: number
}

type Details = Partial<Pick<Difference, 'moved_to' | 'settings' | 'machine'>>

/** The servers whose VMs should be on the node. */
export function serversOn(db: Database, nodeId: number): ServerQuery {
  return servers(db).where('node_id', '=', nodeId).where('machine', '=', 'made')
}

/** Fails with a `DriverError` if the node gives no answer. */
export async function compare(
  search: Search<Reader>,
  node: Place,
  vmid: number,
): Promise<Comparison> {
  const server = await serversOn(search.services.db, node.id)
    .where('vmid', '=', vmid)
    .executeTakeFirst()
  return server ? compareServer(search, node, server) : compareUnclaimed(search, node, vmid)
}

async function compareServer(
  search: Search<Reader>,
  node: Place,
  server: ServerRow,
): Promise<Comparison> {
  const differ = (kind: Difference['kind'], details?: Details): Difference[] => [
    difference(kind, node, server.vmid, server, details),
  ]
  const final = (differences: Difference[]): Comparison => ({ server, differences, isFinal: true })
  const found = await search.locate(server)
  switch (found.is) {
    case 'unknown':
      return { server, differences: [], isFinal: false }
    case 'missing':
    case 'elsewhere':
      return final(differ(found.is))
    case 'moved':
      return final(differ('moved', { moved_to: found.to }))
    case 'foreign':
      return final(differ('foreign', { machine: summaryOf(found.machine) }))
    case 'here':
  }

  const { machine } = found
  const isManaged = hasManagedSettings(server)
  const all = isManaged ? await differingSettings(search.services, server, machine) : []
  const [grown, settings] = [all.filter(isGrownDisk), all.filter((one) => !isGrownDisk(one))]
  const differences = [
    ...(mustStayOff(server) && machine.power !== 'stopped' ? differ('started') : []),
    ...(settings.length > 0 ? differ('settings', { settings }) : []),
    ...(grown.length > 0 ? differ('disk', { settings: grown }) : []),
  ]
  const isOnItsBridge = isManaged && all.every(({ name }) => name !== 'bridge')
  const agreedBridge = isOnItsBridge ? machine.adapters[0]?.bridge : null
  const isFinal = machine.lock === null
  return { server, differences, isFinal, agreedBridge, ...(isManaged && { machine }) }
}

/** After a failed install or restore they are known to be wrong, and the server's status says so. */
function hasManagedSettings(server: ServerRow): boolean {
  return !server.awaits_acceptance && !server.follows_old_panel && server.operation_status === null
}

function isGrownDisk({ name, found, wanted }: DifferingSetting): boolean {
  return name === 'disk' && Number(found) > Number(wanted)
}

/** A VM without this installation's marker is none of Berth's business. */
async function compareUnclaimed(
  search: Search<Reader>,
  node: Place,
  vmid: number,
): Promise<Comparison> {
  const { db, drivers, installation } = search.services
  const driver = await drivers.forNode(node.id)
  const glance = await driver.inspect(vmid).catch(noneIfElsewhere)
  const marker = glance?.isTemplate ? null : glance?.marker
  if (marker?.installationId !== installation.id) {
    return { server: undefined, differences: [], isFinal: true }
  }

  const server = await servers(db).where(sql`uuid::text`, '=', marker.serverUuid).executeTakeFirst()
  const undecided = { server, differences: [], isFinal: false }
  const machine = await driver.adoption.describe(vmid).catch(noneIfElsewhere)
  if (!machine) return undecided
  if (server?.machine === 'made' && server.vmid === vmid && marker.vmid === vmid) {
    const found = await search.locate(server)
    if (found.is === 'moved' && found.to.id === node.id) {
      return { ...undecided, arrivedFrom: server.node_id }
    }
    // A VM that is moved as it runs is on both nodes, and paused on one, until it has arrived.
    const isPaused = [machine, found.is === 'here' && found.machine].some(
      (each) => each && each.power === 'paused',
    )
    if (isPaused || found.is === 'unknown' || server.node_id === node.id) return undecided
  }
  const kind = server?.machine === 'made' ? 'copy' : 'stray'
  const differences = [difference(kind, node, vmid, server, { machine: summaryOf(machine) })]
  return { server, differences, isFinal: machine.lock === null }
}

export function difference(
  kind: Difference['kind'],
  node: Place,
  vmid: number,
  server?: ServerRow,
  details: Details = {},
): Difference {
  return {
    kind,
    node: { id: node.id, name: node.name },
    vmid,
    server: server ? { id: server.uuid, name: server.name } : null,
    moved_to: null,
    settings: [],
    machine: null,
    ...details,
  }
}

function summaryOf(machine: FoundMachine): Difference['machine'] {
  return {
    name: machine.name,
    power: machine.power,
    cpu: machine.cores,
    memory: machine.memoryBytes,
    disk: machine.disks[0]?.bytes ?? null,
    addresses: addressesUsedBy(machine).map(({ span }) => span),
  }
}
