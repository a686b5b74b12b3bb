/** Whose a VM is, and whether it can be adopted. */

import type { UnmanagedMachine } from '@berth/contracts'
import { sql } from 'kysely'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { type Driver, hasFault } from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import { type ServerRow, servers } from '../servers/store.ts'

export type Standing = Pick<UnmanagedMachine, 'marker' | 'obstacle'>

export interface Wish {
  clusterId: number
  vmid: number
  takeover: boolean
  /** The server that the VM is for, once there is one. */
  serverId?: number
}

type Obstacle = NonNullable<Standing['obstacle']>

const OBSTACLES: Record<Obstacle['kind'], (vmid: number, detail: string | null) => string> = {
  template: (vmid) => `VM ${vmid} is a template.`,
  managed: (vmid, server) => `VM ${vmid} belongs to the server ${server}.`,
  locked: (vmid, lock) => `VM ${vmid} is locked (${lock}). Try again once that has ended.`,
  high_availability: (vmid) =>
    `VM ${vmid} is under high availability, which Berth does not support.`,
  no_disk: (vmid) => `VM ${vmid} has no disk of a known size.`,
}

/** Gives the standing of any of these VMs, from one query for them all. */
export async function standingsOf(
  { db, installation }: Services,
  machines: FoundMachine[],
  { clusterId, serverId }: Pick<Wish, 'clusterId' | 'serverId'>,
): Promise<(machine: FoundMachine) => Standing> {
  const vmids = machines.map(({ vmid }) => vmid)
  const uuids = machines.flatMap(markedServers)
  // The marker also finds a server whose VM was moved here from a node that is not known as a peer.
  const known = await servers(db)
    .where(
      sql<boolean>`(cluster_id = ${clusterId} and vmid = any(${vmids}::int[]) or uuid::text = any(${uuids}))`,
    )
    .execute()
  return (machine) => {
    const related = known.filter(
      ({ cluster_id, vmid, uuid }) =>
        (cluster_id === clusterId && vmid === machine.vmid) ||
        markedServers(machine).includes(uuid),
    )
    return standingOf(machine, related, installation, serverId)
  }
}

function markedServers({ markers }: FoundMachine): string[] {
  return markers.map(({ serverUuid }) => serverUuid)
}

function standingOf(
  machine: FoundMachine,
  related: ServerRow[],
  installation: Services['installation'],
  serverId: number | undefined,
): Standing {
  const { vmid, markers } = machine
  const holder = related.find((server) => server.vmid === vmid && server.id !== serverId)
  const obstacle: Standing['obstacle'] = holder
    ? { kind: 'managed', detail: holder.name }
    : obstacleIn(machine)

  if (markers.some(({ installationId }) => installationId !== installation.id)) {
    return { marker: 'other_installation', obstacle }
  }
  if (markers.length === 0 || holder) return { marker: null, obstacle }
  return { marker: related.length > 0 ? 'copy' : 'forgotten', obstacle }
}

function obstacleIn({ isTemplate, lock, isHighlyAvailable, disks }: FoundMachine): Obstacle | null {
  if (isTemplate) return { kind: 'template', detail: null }
  if (lock !== null) return { kind: 'locked', detail: lock }
  if (isHighlyAvailable) return { kind: 'high_availability', detail: null }
  return disks[0]?.bytes ? null : { kind: 'no_disk', detail: null }
}

/** In words, whatever its markers say. */
export function whyNotAdoptable(machine: FoundMachine): string | null {
  const obstacle = obstacleIn(machine)
  return obstacle && OBSTACLES[obstacle.kind](machine.vmid, obstacle.detail)
}

/** Gives the VM, or says to an admin why it cannot be adopted. */
export async function examine(
  services: Services,
  driver: Driver,
  wish: Wish,
): Promise<FoundMachine | string> {
  const machine = await driver.adoption.describe(wish.vmid).catch((error: unknown) => {
    if (hasFault(error, 'wrong_machine')) return error.message
    throw error
  })
  if (machine === null) return `The node has no VM ${wish.vmid}.`
  if (typeof machine === 'string') return machine

  const { marker, obstacle } = (await standingsOf(services, [machine], wish))(machine)
  if (obstacle) return OBSTACLES[obstacle.kind](wish.vmid, obstacle.detail)
  if (marker !== 'other_installation' || wish.takeover) return machine
  return `VM ${wish.vmid} is managed by another Berth installation. Confirm the takeover to adopt it.`
}
