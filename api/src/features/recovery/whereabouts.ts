/** Whether a server has a VM by now, and where. */

import { json } from '../../database/database.ts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { afterAdoption } from '../bandwidth/accounting.ts'
import { arrive } from '../moves/endings.ts'
import { poolsNotServing } from '../moves/holds.ts'
import { type ServerRow, saveServer, servers } from '../servers/store.ts'
import { claimExistingVmid } from '../servers/vmids.ts'
import type { Case, SightedCase } from './catch-up.ts'
import type { Sighting } from './look.ts'

const GONE =
  'The panel was restored from a backup, and the machine of this server has been deleted since. Please contact your provider.'

/** For a server whose own node was compared earlier, while the one with this VM did not answer. */
export function cannotBeAtHome(server: ServerRow, { node, machine }: Sighting): boolean {
  const isSameVm = server.cluster_id === node.cluster_id && server.vmid === machine.vmid
  return isSameVm || wasTakenForGone(server)
}

/** Its owner could otherwise reinstall a server that billing has ended. */
export async function markGone(
  { db, server, will }: Case,
  { isSure }: { isSure: boolean },
): Promise<void> {
  if (server.operation_status === 'deleting') return
  await saveServer(db, server.id, {
    operation_status: 'deletion_failed',
    status_reason: GONE,
    stale_aspects: [],
  })
  will('Close it to its owner as “deletion failed”. Its record stays until you delete it.')
  if (!isSure) will('It may be on a node that does not answer, so do not delete it yet.')
}

/** False if the VM cannot be recorded as the server's. */
export async function followWhereabouts(each: SightedCase): Promise<boolean> {
  const { db, server, sighting, will } = each
  const { node, machine } = sighting
  if (node.id !== server.node_id || machine.vmid !== server.vmid) {
    const obstacle = await obstacleTo(each)
    if (obstacle) {
      // Or whatever follows the VM later would give it the settings of the backup.
      await saveServer(db, server.id, { awaits_acceptance: true })
      will(obstacle)
      return false
    }
    await claimExistingVmid(db, node.cluster_id, machine.vmid)
    await saveServer(db, server.id, { vmid: machine.vmid, node_task: null })
    if (node.id !== server.node_id) await arrive(db, server, node.id, sighting.reachedBackups ?? [])
    will(`Record that it is VM ${machine.vmid} on ${node.name}.`)
  }
  if (sighting.counters !== undefined) {
    const meter = afterAdoption(server.meter, Date.now(), sighting.counters)
    await saveServer(db, server.id, { meter: json(meter) })
  }
  await followInstall(each)
  return true
}

async function obstacleTo({ db, server, sighting }: SightedCase): Promise<string | null> {
  const { node, machine } = sighting
  const rival = await servers(db)
    .where('cluster_id', 'in', [node.cluster_id, server.cluster_id])
    .where('vmid', '=', machine.vmid)
    .where('id', '<>', server.id)
    .executeTakeFirst()
  if (rival) return `Not follow it to ${node.name}, as the server ${rival.name} has its VMID.`
  const [pool] = await poolsNotServing(db, node.id, server)
  return pool ? `Not follow it, unless you first attach ${pool.name} to ${node.name}.` : null
}

/** Whether its VM's settings can be taken at their word. A deletion that failed changes none. */
export function hasTrueSettings({ operation_status: status }: ServerRow): boolean {
  return status === null || status === 'deletion_failed'
}

/** The last thing that an install gives a VM, after its filter, is that it starts with its node. */
export function isComplete({ startsWithHost, filter }: FoundMachine): boolean {
  return startsWithHost && filter.isOn && filter.ownAddresses !== null
}

async function followInstall({ db, server, sighting, will }: SightedCase): Promise<void> {
  const { disks } = sighting.machine
  // A deletion would pass over a VM that is not on record, and free its addresses.
  if (server.machine !== 'made') {
    await saveServer(db, server.id, {
      machine: 'made',
      disks: disks.slice(0, 1).map(({ id }) => id),
    })
  }
  const isAdoptedSince = server.awaits_acceptance && server.machine !== 'made'
  const isFinished = isAdoptedSince || isComplete(sighting.machine)
  if (wasTakenForGone(server) || (server.operation_status === 'install_failed' && isFinished)) {
    await saveServer(db, server.id, { operation_status: null, status_reason: null })
    will('Make it usable, as its VM is complete.')
  } else if (server.operation_status === 'install_failed') {
    will('Keep its VM, which may be unfinished. Restore access to the server, or delete it.')
  }
}

function wasTakenForGone({ operation_status, status_reason }: ServerRow): boolean {
  return operation_status === 'deletion_failed' && status_reason === GONE
}
