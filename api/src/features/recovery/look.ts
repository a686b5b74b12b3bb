/** Asks the paused nodes what they have. It only reads, and never inside a transaction. */

import type { Difference, DifferingSetting } from '@berth/contracts'
import { sql } from 'kysely'
import pMap from 'p-map'
import type { FoundMachine } from '../../drivers/adoption.ts'
import type { Archive } from '../../drivers/backups.ts'
import {
  type Driver,
  DriverError,
  hasFault,
  type Marker,
  noneIfElsewhere,
} from '../../drivers/driver.ts'
import type { Counters } from '../../drivers/statistics.ts'
import { MACHINES_AT_ONCE } from '../adoption/unmanaged.ts'
import { archiveOf, backupsOf } from '../backups/store.ts'
import { type ComparedVmid, compareNode } from '../drift/compare-node.ts'
import { type Reader, Search } from '../drift/search.ts'
import { differingSettings } from '../drift/settings.ts'
import type { NodeRow } from '../nodes/store.ts'
import type { ServerRow } from '../servers/store.ts'
import { holdsNode } from './hold.ts'
import { DROPPED } from './unfinished-work.ts'

export interface Sighting {
  node: NodeRow
  machine: FoundMachine
  /** Null unless this installation marked this very VM. */
  marker: Marker | null
  /** Where it differs from the server that its marker names. */
  settings: DifferingSetting[]
  /** Null where they are not Berth's to list. */
  snapshots: string[] | null
  /** For a VM that has moved here: the ids of its server's backups that this node can reach. */
  reachedBackups?: number[]
  /** For a VM that its server has adopted since. Null if it is stopped. */
  counters?: Counters | null
}

export interface Look {
  node: NodeRow
  /** Why the node could not be read. All below is then empty. */
  problem: string | null
  differences: Difference[]
  sightings: Sighting[]
  /** By the id of their backup. Null for one that is gone, and absent if the storage would not say. */
  archives: Map<number, Archive | null>
}

export async function lookAtHeldNodes(reader: Reader): Promise<Look[]> {
  const nodes = await reader.db.query
    .selectFrom('nodes')
    .selectAll()
    .where(holdsNode(sql.ref('nodes.id')))
    .orderBy('name')
    .orderBy('id')
    .execute()
  // What the restored database says of outages is as old as the rest.
  const search = new Search(reader, { heedsOutages: false })
  return Promise.all(nodes.map((node) => lookAt(search, node)))
}

async function lookAt(search: Search<Reader>, node: NodeRow): Promise<Look> {
  const reader = search.services
  try {
    const driver = await reader.drivers.forNode(node.id)
    const compared = await compareNode(search, node)
    const sightings = await pMap(
      compared.filter(({ isOnNode }) => isOnNode),
      (each) => sight(reader, driver, node, each),
      { concurrency: MACHINES_AT_ONCE },
    )
    return {
      node,
      problem: null,
      differences: compared.flatMap(({ differences }) => differences),
      sightings: sightings.flat(),
      archives: await findArchives(reader, driver, node),
    }
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    return { node, problem: error.message, differences: [], sightings: [], archives: new Map() }
  }
}

async function sight(
  reader: Reader,
  driver: Driver,
  node: NodeRow,
  { vmid, server, differences, machine: compared }: ComparedVmid,
): Promise<Sighting[]> {
  const machine = compared ?? (await driver.adoption.describe(vmid).catch(noneIfElsewhere))
  if (!machine || machine.isTemplate) return []
  const { id } = reader.installation
  const marker = machine.markers.find((one) => one.installationId === id && one.vmid === vmid)
  if (!marker) return [{ node, machine, marker: null, settings: [], snapshots: null }]

  let settings = differences.flatMap((difference) => difference.settings)
  // Those of a VM that is not where it should be have not been compared yet.
  if (!compared && server && server.uuid === marker.serverUuid) {
    const here = { ...server, node_id: node.id, vmid }
    settings = (await differingSettings(reader, here, machine).catch(unknownIfRefused)) ?? []
  }
  const snapshots = await driver.snapshots.list({ vmid, marker }).catch(unknownIfRefused)
  const sighting: Sighting = { node, machine, marker, settings, snapshots: snapshots ?? null }
  if (server?.uuid !== marker.serverUuid) return [sighting]

  if (server.node_id !== node.id) {
    sighting.reachedBackups = await reachedBackups(reader, driver, server)
  }
  if (server.machine === 'made' ? server.vmid !== vmid : server.awaits_acceptance) {
    sighting.counters = await driver.statistics.counters({ vmid, marker }).catch(unknownIfRefused)
  }
  return [sighting]
}

/** Somebody other than Berth may have moved the VM, to where its backups are out of reach. */
async function reachedBackups(
  reader: Reader,
  driver: Driver,
  server: ServerRow,
): Promise<number[]> {
  const reached = []
  for (const backup of await backupsOf(reader.db, server)
    .where('state', '=', 'succeeded')
    .execute()) {
    const archive = archiveOf(reader, server, backup)
    if (await driver.backups.find(archive).catch(unknownIfRefused)) reached.push(backup.id)
  }
  return reached
}

async function findArchives(
  reader: Reader,
  driver: Driver,
  node: NodeRow,
): Promise<Look['archives']> {
  const backups = await reader.db.query
    .selectFrom('backups')
    .innerJoin('servers', 'servers.id', 'server_id')
    .selectAll('backups')
    .select('servers.uuid as server_uuid')
    .where('backups.node_id', '=', node.id)
    .where('deleted_at', 'is', null)
    .where((is) => is('state', '=', 'succeeded').or('failure', '=', DROPPED))
    .execute()
  const archives: Look['archives'] = new Map()
  await pMap(
    backups,
    async (backup) => {
      const ref = archiveOf(reader, { uuid: backup.server_uuid }, backup)
      const archive = await driver.backups.find(ref).catch(unknownIfRefused)
      if (archive !== undefined) archives.set(backup.id, archive)
    },
    { concurrency: MACHINES_AT_ONCE },
  )
  return archives
}

/** One storage or VM that is in trouble does not keep its whole node paused. */
function unknownIfRefused(error: unknown): undefined {
  if (error instanceof DriverError && !hasFault(error, 'unreachable', 'certificate')) return
  throw error
}
