/** A server as both audiences see it. */

import * as v from 'valibot'
import { matching } from '../fields.ts'
import { limitationSchema } from '../limitations.ts'
import { message } from '../messages.ts'
import { addressEntrySchema } from './address-entry.ts'

export const SERVER_STATUSES = [
  'installing',
  'install_failed',
  'suspended',
  'restoring_backup',
  'restoring_snapshot',
  'restore_failed',
  'deleting',
  'deletion_failed',
] as const

/** Null means usable. */
export const serverStatusSchema = v.nullable(v.picklist(SERVER_STATUSES))
export type ServerStatus = v.InferOutput<typeof serverStatusSchema>

/** `unknown` while the node is unreachable or has no such VM yet. */
export const powerStateSchema = v.picklist([
  'running',
  'stopped',
  'paused',
  'starting',
  'stopping',
  'shutting_down',
  'restarting',
  'unknown',
])
export type PowerState = v.InferOutput<typeof powerStateSchema>

/** A piece of work on a node, such as an install. */
export const operationSchema = v.object({
  id: v.number(),
  kind: v.picklist([
    'install',
    'reinstall',
    'adopt',
    'delete',
    'backup',
    'restore',
    'power',
    'snapshot',
    'snapshot_delete',
    'rollback',
    'migrate',
    'edit',
    'sync',
  ]),
  state: v.picklist(['running', 'undoing', 'succeeded', 'failed', 'cancelled']),
  steps: v.array(
    v.object({
      name: v.string(),
      /** In English, for a page that has no translation of `name`. */
      label: v.string(),
      state: v.picklist(['pending', 'running', 'done', 'failed']),
    }),
  ),
  /** Fit for a customer to read. */
  failure: v.nullable(message()),
  /** For admins only: the node's own words for a failure, or for what a step is waiting on. */
  detail: v.nullable(message()),
  /** Why an admin cannot cancel it. Null if one can. */
  cancel_obstacle: v.nullable(v.picklist(['ended', 'cancelling', 'undoing', 'brief'])),
  created_at: v.string(),
  finished_at: v.nullable(v.string()),
})
export type Operation = v.InferOutput<typeof operationSchema>

/** A server, as its owner sees it. */
export const serverSchema = v.object({
  /** The same as `uuid_short`. */
  id: v.string(),
  /** What an address's `server_id` refers to. Paths do not take it. */
  internal_id: v.number(),
  /** Never changes. Store this one. */
  uuid: v.string(),
  /** The first 8 characters of `uuid`. Paths take either. */
  uuid_short: v.string(),
  /** What the panel calls it. */
  name: v.string(),
  /** What the guest calls itself. */
  hostname: v.string(),
  description: v.nullable(v.string()),
  /** The operation in progress or failed, else `suspended`, else null, which means usable. */
  status: serverStatusSchema,
  /** For a failed status: why, in words fit for a customer. */
  status_reason: v.nullable(message()),
  /** Also true while `status` names an operation instead. */
  suspended: v.boolean(),
  /** False until an install has made its VM, and after a failed one has removed it. */
  has_machine: v.boolean(),
  /** Its VM was adopted, and its settings cannot be changed until an admin accepts it. */
  awaits_acceptance: v.boolean(),
  power: powerStateSchema,
  /** Whether settings wait for it to be restarted, or stopped and started. */
  restart_required: v.boolean(),
  node_id: v.number(),
  location: v.object({ short_code: v.string(), description: v.nullable(v.string()) }),
  /** Whether its node is the simulated one. */
  simulated: v.boolean(),
  /** What its node cannot do. */
  limitations: v.optional(v.array(limitationSchema)),
  /** What it was installed from. */
  image: v.nullable(
    v.object({ name: v.string(), os_family: v.string(), login_user: v.nullable(v.string()) }),
  ),
  /** Where to connect: its primary IPv4 address, else the IPv6 one that the guest was given. */
  host_address: v.nullable(v.string()),
  /** With none, the guest gets its node's. */
  nameservers: v.array(v.string()),
  usages: v.object({ bandwidth: v.number() }),
  /** This month's. `usages.bandwidth` is inbound plus outbound, unless an admin has set it. */
  bandwidth: v.object({
    inbound: v.number(),
    outbound: v.number(),
    /** Whether it is slowed down for having reached its limit. */
    throttled: v.boolean(),
    resets_at: v.string(),
    measured_at: v.nullable(v.string()),
  }),
  limits: v.object({
    /** Cores. */
    cpu: v.number(),
    memory: v.number(),
    disk: v.number(),
    /** How many it may keep; null for unlimited. */
    snapshots: v.nullable(v.number()),
    /** How many it may keep; null for unlimited. */
    backups: v.nullable(v.number()),
    /** Bytes a month; null for unlimited. */
    bandwidth: v.nullable(v.number()),
    /** In Mbit/s; null for unlimited. It has no effect while `limitations` has `speed_limit`. */
    port_speed: v.nullable(v.number()),
    mac_address: v.nullable(v.string()),
    /** The first of each family is primary. */
    addresses: v.object({ ipv4: v.array(addressEntrySchema), ipv6: v.array(addressEntrySchema) }),
  }),
  /** The latest, running or ended. */
  operation: v.nullable(operationSchema),
  created_at: v.string(),
})
export type Server = v.InferOutput<typeof serverSchema>

/** A server is addressed by its UUID, or that UUID's first 8 characters. */
/* @__NO_SIDE_EFFECTS__ */
export function serverId(): v.GenericSchema<string> {
  return v.pipe(
    matching(/^[0-9a-fA-F]{8}((-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})?$/, 'Must be a server id.'),
    v.toLowerCase(),
  )
}

export const serverParams = v.object({
  /** The server's UUID, or its first 8 characters. */
  server: serverId(),
})
