/** Holds an admin's choices against what the cluster offers now. */

import {
  type DiscoveredTemplate,
  formatNodeAddress,
  type Parsed,
  type setUpNodes,
} from '@berth/contracts'
import { isBlocked } from '../../drivers/discovery.ts'
import { DriverError } from '../../drivers/driver.ts'
import { invalid } from '../../http/refusals.ts'
import type { NodeAccess } from '../nodes/settings.ts'
import type { Candidate } from './discover.ts'

type Choice = Parsed<typeof setUpNodes, 'body'>['members'][number]

export interface Plan {
  choice: Choice
  access: NodeAccess
  memory: number
  disk: number
  templates: (DiscoveredTemplate & { disk: number })[]
}

/** `path` is the choice's place in the request, for refusals. */
export async function planMember(
  candidates: Candidate[],
  choice: Choice,
  path: string,
): Promise<Plan> {
  const refuse = (field: keyof Choice, problem: string): never => {
    throw invalid(`${path}.${field}`, problem)
  }
  const name = choice.cluster
  const candidate =
    candidates.find(({ offer }) => offer.cluster === name) ??
    refuse('cluster', `No node named ${name} was discovered.`)
  const { offer } = candidate
  if (offer.node_id !== null) refuse('cluster', `${name} has already been added.`)
  if (isBlocked(offer.findings)) refuse('cluster', `${name} is not ready. Check again to see why.`)

  const sizeOf = (field: 'vm_storage' | 'backup_storage' | 'iso_storage'): number =>
    offer[`${field}s`].find(({ id }) => id === choice[field])?.size ??
    refuse(field, `${name} has no storage ${choice[field]} that can be used for this.`)
  const disk = sizeOf('vm_storage')
  sizeOf('backup_storage')
  sizeOf('iso_storage')
  if (!offer.bridges.includes(choice.network))
    refuse('network', `${name} has no bridge ${choice.network}.`)
  if (offer.memory === 0)
    refuse('cluster', `${name} has not reported its memory yet. Try again shortly.`)

  const templates = [...new Set(choice.template_vmids)].map((vmid) => {
    const template = offer.templates.find((each) => each.vmid === vmid && each.obstacle === null)
    return template?.disk
      ? { ...template, disk: template.disk }
      : refuse('template_vmids', `${name} has no usable template ${vmid}.`)
  })

  const { address } = choice
  const accessAt =
    candidate.accessAt ??
    (() => refuse('address', 'Only a member of a cluster takes an address here.'))
  const access =
    address === null || formatNodeAddress(address) === offer.address
      ? candidate.access
      : await accessAt(address).catch((error: unknown) => {
          if (error instanceof DriverError) refuse('address', error.message)
          throw error
        })
  return {
    choice,
    access: access ?? refuse('address', `This is not ${name}: it shows another certificate.`),
    memory: offer.memory,
    disk,
    templates,
  }
}
