import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import { flag, id, optional, text } from '../fields.ts'
import { message } from '../messages.ts'

const place = v.object({ id: v.number(), name: v.string() })

/** A number is a count, bytes, or bytes a second. Null is none, or no limit. */
const value = v.nullable(v.union([v.number(), v.boolean(), v.array(v.string())]))

const differingSetting = v.object({
  name: v.picklist([
    'cpu',
    'memory',
    'disk',
    'speed_limit',
    'bridge',
    'vlan',
    'mac_address',
    'starts_with_node',
    'firewall_off',
    'address_filter',
    'other_adapters',
    'firewall_rules',
  ]),
  found: value,
  wanted: value,
})
export type DifferingSetting = v.InferOutput<typeof differingSetting>

/** One way in which a node is not as the panel has it. */
export const differenceSchema = v.object({
  /**
   * `missing`: the VMID is free. `foreign`: the VM lacks the server's marker. `moved`: it is on
   * `moved_to`. `elsewhere`: it is in the cluster, but on no node that answers. `settings`: those
   * differ. `disk`: it is larger than the limit. `started`: it runs while suspended. `overfull`: it
   * was moved to a node without room for it. `stray`: it has this panel's marker, but is no server's
   * VM. `copy`: it has the marker of a server whose VM is another.
   */
  kind: v.picklist([
    'missing',
    'foreign',
    'moved',
    'elsewhere',
    'settings',
    'disk',
    'started',
    'overfull',
    'stray',
    'copy',
  ]),
  /** Where the panel looked. */
  node: place,
  vmid: v.number(),
  /** With its UUID. For a stray or a copy, the server that the marker names. */
  server: v.nullable(v.object({ id: v.string(), name: v.string() })),
  moved_to: v.nullable(place),
  settings: v.array(differingSetting),
  /** What the VM has, where it is `foreign`, a `stray` or a `copy`. */
  machine: v.nullable(
    v.object({
      name: v.nullable(v.string()),
      power: v.picklist(['running', 'stopped', 'paused']),
      cpu: v.number(),
      memory: v.number(),
      /** Of its boot disk. */
      disk: v.nullable(v.number()),
      /** From cloud-init and its address filter. */
      addresses: v.array(v.string()),
    }),
  ),
})
export type Difference = v.InferOutput<typeof differenceSchema>

const finding = v.object({
  id: v.number(),
  ...differenceSchema.entries,
  /** Why the panel has not followed or corrected it. */
  obstacle: v.nullable(message()),
  since: v.string(),
  /** Whether its node is a simulated one. */
  simulated: v.boolean(),
  /** The name of the admin who took it off the overview. */
  dismissed_by: v.nullable(v.string()),
  /** What can be done with it, beside checking it again. */
  actions: v.array(v.picklist(['correct', 'keep_disk', 'dismiss'])),
})
export type DriftFinding = v.InferOutput<typeof finding>

const params = v.object({ finding: id() })

export const listFindings = endpoint({
  id: 'admin.drift.list',
  summary: 'List what was changed outside the panel and needs an admin, the gravest first',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/drift',
  query: v.object({
    ...listEntries('since'),
    'filter[dismissed]': optional(flag()),
    'filter[node_id]': optional(id()),
    /** A server's UUID, or its first 8 characters. */
    'filter[server]': optional(text()),
  }),
  response: page(finding),
  reads: ['drift', 'server'],
})

export const checkFinding = endpoint({
  id: 'admin.drift.check',
  summary: "Inspect a finding's VM now, and follow or correct what can be; asks the node",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/drift/:finding/check',
  params,
  response: one(v.object({ remains: v.boolean() })),
  changes: ['drift', 'server'],
})

export const correctFinding = endpoint({
  id: 'admin.drift.correct',
  summary: 'Correct a VM that the panel has stopped correcting by itself',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/drift/:finding/correct',
  params,
  changes: ['drift', 'server'],
})

export const keepGrownDisk = endpoint({
  id: 'admin.drift.keepDisk',
  summary: "Raise a server's disk limit to the size that its disk was found to have",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/drift/:finding/keep-disk',
  params,
  changes: ['drift', 'server', 'node'],
})

export const dismissFinding = endpoint({
  id: 'admin.drift.dismiss',
  summary: 'Take a finding off the overview, until the VM differs in another way',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/drift/:finding/dismiss',
  params,
  changes: ['drift'],
})
