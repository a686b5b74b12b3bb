/** The form's values. They are kept by name, so that they survive another look at the cluster. */

import {
  type DiscoveredMember,
  type Discovery,
  id,
  memberChoice,
  type RequestOf,
  type setUpNodes,
  text,
} from '@berth/contracts'
import type { Draft, FormModel } from '@berth/ui'
import * as v from 'valibot'

const { name, address, vm_storage, backup_storage, iso_storage, network } = memberChoice.entries

const members = v.record(
  v.string(),
  v.variant('chosen', [
    v.object({ chosen: v.literal(false) }),
    v.object({
      chosen: v.literal(true),
      name,
      address,
      vm_storage,
      backup_storage,
      iso_storage,
      network,
      templates: v.record(v.string(), v.boolean()),
    }),
  ]),
)

export const choicesSchema = v.variant('location', [
  v.object({
    location: v.literal('known'),
    location_id: id(),
    location_code: v.unknown(),
    members,
  }),
  v.object({
    location: v.literal('new'),
    location_id: v.unknown(),
    location_code: text(60),
    members,
  }),
])

export type Choices = v.InferInput<typeof choicesSchema>
export type ChoicesForm = FormModel<Choices>
type Order = RequestOf<typeof setUpNodes>['body']

/** Not the bare number, which the form would take for a place in a list. */
export function templateKey(vmid: number): string {
  return `vm${vmid}`
}

export function canBeAdded({ node_id, findings }: DiscoveredMember): boolean {
  return node_id === null && findings.every(({ severity }) => severity !== 'blocker')
}

/** Everything that can be added, on the storages and the bridge that the API ranks first. */
export function defaultMembers(
  discovery: Discovery,
  { hasAddresses }: { hasAddresses: boolean },
): Draft<Choices['members']> {
  const entries = discovery.members.map((member) => {
    const templates = member.templates.map(
      ({ vmid, obstacle }) => [templateKey(vmid), obstacle === null] as const,
    )
    const choice = {
      chosen: canBeAdded(member),
      name: member.cluster,
      address: hasAddresses ? member.address : null,
      vm_storage: member.vm_storages[0]?.id,
      backup_storage: member.backup_storages[0]?.id,
      iso_storage: member.iso_storages[0]?.id,
      network: member.bridges[0],
      templates: Object.fromEntries(templates),
    }
    return [member.cluster, choice] as const
  })
  return Object.fromEntries(entries)
}

export function chosenMembers(discovery: Discovery, values: Choices['members']): Order['members'] {
  return discovery.members.filter(canBeAdded).flatMap(({ cluster, templates: offered }) => {
    const choice = values[cluster]
    if (!choice?.chosen) return []
    const { chosen: _, templates, ...settings } = choice
    const picked = offered.filter(
      ({ vmid, obstacle }) => obstacle === null && templates[templateKey(vmid)],
    )
    return [{ ...settings, cluster, template_vmids: picked.map(({ vmid }) => vmid) }]
  })
}
