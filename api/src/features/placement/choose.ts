/** Which node of a location gets a server. Pure: it is given all that it looks at. */

import { FAMILIES, type Family } from '@berth/contracts/ip'
import { FAMILY_NAMES } from '../ipam/entry.ts'
import { type Allocation, spare } from '../nodes/capacity.ts'
import { lackOfRoom, type Room, type Sizes } from '../servers/room.ts'
import { lackOfDisk } from '../templates/least-disk.ts'

/** A node as it was when the location was read. */
export interface Candidate extends Room {
  id: number
  isDown: boolean
  isInMaintenance: boolean
  /** Its namesake of the wanted template or, if any will do, its smallest. */
  template: { uuid: string; name: string; disk: number } | null
  /** The free addresses on each of its VLANs. A server's must all be on one. */
  vlans: Record<Family, number>[]
  hasChosenAddresses: boolean
  isVmidTaken: boolean
}

type Fitting = Candidate & { template: object }

export type Needs = Sizes & Record<`${Family}_count`, number | null>

/** The nodes that can take the server, best first. */
export function rank(candidates: readonly Candidate[], needs: Needs): Fitting[] {
  return candidates
    .filter((node): node is Fitting => obstacleOn(node, needs) === null)
    .toSorted(byFit)
}

/** The most free memory first, then the oldest. */
export function byFit(a: Allocation & { id: number }, b: typeof a): number {
  return spare(b, 'memory') - spare(a, 'memory') || a.id - b.id
}

/** The first reason why this node cannot take the server, or null if it can. */
export function obstacleOn(node: Candidate, needs: Needs): string | null {
  if (node.isDown) return `${node.name} cannot be reached.`
  if (node.isInMaintenance) return `${node.name} is in maintenance.`
  if (!node.template) return `${node.name} has no such template.`
  if (node.isVmidTaken) return `${node.name} already has a VM with this VMID.`
  return (
    lackOfDisk(node.template, needs.disk) ??
    lackOfRoom(node, needs)?.problem ??
    lackOfAddresses(node, needs)
  )
}

function lackOfAddresses(node: Candidate, needs: Needs): string | null {
  if (!node.hasChosenAddresses) return `The chosen addresses are not all free on ${node.name}.`
  const wanted = (family: Family): number => needs[`${family}_count`] ?? 0
  const families = FAMILIES.filter((family) => wanted(family) > 0)
  const short = families.find((family) => node.vlans.every((free) => free[family] < wanted(family)))
  if (short) return `${node.name} has too few free ${FAMILY_NAMES[short]} addresses.`
  const hasAll = node.vlans.some((free) =>
    families.every((family) => free[family] >= wanted(family)),
  )
  if (hasAll || families.length === 0) return null
  return `${node.name} has no VLAN with enough free addresses of both families.`
}
