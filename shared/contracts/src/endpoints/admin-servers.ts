import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import {
  bytes,
  choice,
  flag,
  hostname,
  id,
  ids,
  integer,
  LONGEST_NAME,
  oneFormOf,
  optional,
  orKept,
  orNull,
  systemPassword,
  text,
  uuid,
  vmid,
  withDefault,
} from '../fields.ts'
import { cores, PLAN_LIMITS, portSpeed, slots } from '../server-fields.ts'
import { sshKeys } from '../ssh-keys.ts'
import { message } from '../messages.ts'
import { MOST_SERVER_ADDRESSES } from './address-entry.ts'
import { nodeSchema } from './nodes.ts'
import { planAllowances, sizes } from './plan-limits.ts'
import { SERVER_STATUSES, serverParams, serverSchema } from './server.ts'
import { userSchema } from './users.ts'

/** A server, as admins and billing systems see it. */
export const adminServerSchema = v.object({
  ...serverSchema.entries,
  /** Its owner. */
  user_id: v.number(),
  vmid: v.number(),
  /** The node that it is being moved to. `node_id` changes once it has arrived. */
  moving_to: v.optional(v.nullable(v.object({ id: v.number(), name: v.string() }))),
  /** Null unless recorded changes have yet to reach the VM. `problem` is why the node refused them. */
  pending_changes: v.nullable(v.object({ problem: v.nullable(message()) })),
  /** The plan that it was last given. `differences` names the limits that are not the plan's now. */
  plan: v.nullable(
    v.object({
      id: v.number(),
      name: v.string(),
      deleted: v.boolean(),
      differences: v.array(v.picklist(PLAN_LIMITS)),
    }),
  ),
  /** With `include=user`. */
  user: v.optional(one(userSchema)),
  /** With `include=node`. */
  node: v.optional(one(nodeSchema)),
})
export type AdminServer = v.InferOutput<typeof adminServerSchema>

/** A comma list of `user` and `node`. */
const include = optional(
  v.pipe(
    text(),
    v.transform((list) => list.split(',').map((name) => name.trim())),
    v.array(choice(['user', 'node'])),
  ),
)

export const listAdminServers = endpoint({
  id: 'admin.servers.list',
  summary: 'List all servers, newest first',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/servers',
  query: v.object({
    ...listEntries('name', 'hostname', 'vmid', 'created_at'),
    include,
    'filter[name]': optional(text()),
    'filter[node_id]': optional(id()),
    'filter[user_id]': optional(id()),
    'filter[plan_id]': optional(id()),
    'filter[location_id]': optional(id()),
    /** Servers that have an address of this pool. */
    'filter[address_pool_id]': optional(id()),
    /** Servers that may be given one: those on the pool's nodes. */
    'filter[reaches_pool_id]': optional(id()),
    /** `usable` finds a null status, and `awaits_acceptance` the adopted servers that do. */
    'filter[status]': optional(choice([...SERVER_STATUSES, 'usable', 'awaits_acceptance'])),
  }),
  response: page(adminServerSchema),
  reads: ['server', 'user', 'plan'],
})

export const getAdminServer = endpoint({
  id: 'admin.servers.get',
  summary: 'Show a server',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/servers/:server',
  params: serverParams,
  query: v.object({ include }),
  response: one(adminServerSchema),
  reads: ['server', 'user', 'plan'],
})

const allowances = {
  /** How many it may keep. Null is unlimited, and 0 is none. */
  snapshots: optional(slots()),
  /** How many it may keep. Null is unlimited, and 0 is none. */
  backups: optional(slots()),
  /** Bytes a month. Null or 0 is unlimited. */
  bandwidth: optional(bytes()),
  /** Mbit/s, and 0 is unlimited. Left out, it keeps the template's, or the adopted VM's. */
  port_speed: optional(portSpeed()),
  /** Free addresses from its node's pools. The first of each family is primary. */
  address_ids: optional(ids(MOST_SERVER_ADDRESSES)),
  /** How many of the next free addresses to take, besides `address_ids`. */
  ipv4_count: optional(integer(0, MOST_SERVER_ADDRESSES)),
  /** As `ipv4_count`. */
  ipv6_count: optional(integer(0, MOST_SERVER_ADDRESSES)),
}

const identity = {
  /** What the panel calls it. */
  name: text(LONGEST_NAME),
  description: optional(text()),
  /** Its owner. */
  user_id: id(),
  /** The node to run it on. */
  node_id: id(),
}

/** On a given node, with given limits. */
export const installOrder = v.object({
  ...identity,
  /** What the guest calls itself. */
  hostname: hostname(),
  /** The VM's id on its node. Left out, the next one never used. */
  vmid: optional(vmid()),
  limits: v.object({ ...sizes, ...allowances }),
  /** The template to install. */
  template_uuid: uuid(),
  /** For the guest's login user, in printable ASCII. */
  account_password: systemPassword(),
  /** Public keys, one a line. */
  ssh_keys: optional(sshKeys()),
  /** False adopts a VM instead: see AdoptionOrder. */
  should_create_server: withDefault(flag(), true),
  /** Whether it starts once it is installed. */
  start_on_completion: withDefault(flag(), true),
})
export type InstallOrder = v.InferOutput<typeof installOrder>

/** On a given node, with a plan's limits. */
const planOrder = v.object({
  ...installOrder.entries,
  plan_id: id(),
  /** These override the plan's. */
  limits: v.nullish(
    v.object({
      /** Cores. */
      cpu: orKept(cores()),
      memory: orKept(bytes(16)),
      disk: orKept(bytes(1)),
      ...planAllowances,
      address_ids: orKept(ids(MOST_SERVER_ADDRESSES)),
    }),
    {},
  ),
})
export type PlanOrder = v.InferOutput<typeof planOrder>

/** In a location, where Berth picks the node. `template_uuid` stands for its namesakes on every node. */
const locationOrder = v.object({ ...v.omit(installOrder, ['node_id']).entries, location_id: id() })
/** As LocationOrder, with a plan's limits. */
const locationPlanOrder = v.object({ ...v.omit(planOrder, ['node_id']).entries, location_id: id() })

/** Any order that installs from a template. */
export type ServerOrder =
  InstallOrder | PlanOrder | v.InferOutput<typeof locationOrder | typeof locationPlanOrder>

/** Takes over a VM. Its sizes and keys are read from it, and so is the hostname if left out. */
export const adoptionOrder = v.object({
  ...identity,
  hostname: optional(hostname()),
  vmid: vmid(),
  limits: v.nullish(v.object(allowances), {}),
  should_create_server: v.pipe(flag(), v.value(false)),
  /** Needed for a VM that another installation manages. */
  takeover: withDefault(flag(), false),
})
export type AdoptionOrder = v.InferOutput<typeof adoptionOrder>

const ORDERS = {
  InstallOrder: installOrder,
  AdoptionOrder: adoptionOrder,
  PlanOrder: planOrder,
  LocationOrder: locationOrder,
  LocationPlanOrder: locationPlanOrder,
}

/** A blank id counts as left out, and a node wins over a location. */
function formOf(input: unknown): keyof typeof ORDERS {
  if (v.is(v.pick(adoptionOrder, ['should_create_server']), input)) return 'AdoptionOrder'
  const has = (field: string): boolean => !v.is(v.object({ [field]: optional(v.never()) }), input)
  if (has('node_id') || !has('location_id')) return has('plan_id') ? 'PlanOrder' : 'InstallOrder'
  return has('plan_id') ? 'LocationPlanOrder' : 'LocationOrder'
}

export const createServer = endpoint({
  id: 'admin.servers.create',
  summary:
    'Create a server on a node or in a location, with limits or a plan, and reply at once; with should_create_server false and a vmid, adopt that VM, which needs no hostname, sizes, template or password',
  access: 'admin',
  creates: 'atomically',
  method: 'POST',
  path: '/api/admin/servers',
  body: oneFormOf(ORDERS, formOf),
  response: one(adminServerSchema),
  changes: ['server', 'address'],
})

export const updateServer = endpoint({
  id: 'admin.servers.update',
  summary: "Change a server's names, owner, VMID or status; what is left out stays",
  access: 'admin',
  method: 'PATCH',
  path: '/api/admin/servers/:server',
  params: serverParams,
  body: v.objectWithRest(
    {
      name: v.optional(text(LONGEST_NAME)),
      hostname: v.optional(hostname()),
      description: v.optional(orNull(text())),
      /** The former owner's access ends at once. */
      user_id: v.optional(id()),
      /** Another one adopts that VM, which takes `takeover` if another installation manages it. */
      vmid: v.optional(vmid()),
      takeover: v.optional(flag()),
      /** `suspended` suspends. Null clears an operation's status or, without one, the suspension. */
      status: v.optional(orNull(choice(SERVER_STATUSES))),
      /** Refuses the whole change unless this is the server's status. */
      if_status: v.optional(orNull(choice(SERVER_STATUSES))),
    },
    // Ignoring a field would let a script believe that it had changed it.
    v.custom<unknown>(() => false, 'Cannot be changed here.'),
  ),
  response: one(adminServerSchema),
  changes: ['server', 'user'],
})

export const suspendServer = endpoint({
  id: 'admin.servers.suspend',
  summary: 'Lock the owner out and force the server to stop; always accepted',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/servers/:server/settings/suspend',
  params: serverParams,
  changes: ['server'],
})

export const unsuspendServer = endpoint({
  id: 'admin.servers.unsuspend',
  summary: 'End a suspension and start the server; always accepted',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/servers/:server/settings/unsuspend',
  params: serverParams,
  changes: ['server'],
})

const deletion = v.object({
  /** Only forgets the server: its VM stays, and its addresses are reserved. */
  no_purge: optional(flag()),
})

export const deleteServer = endpoint({
  id: 'admin.servers.delete',
  summary: 'Destroy a server; with no_purge, forget it, leave its VM and reserve its addresses',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/servers/:server',
  params: serverParams,
  query: deletion,
  body: deletion,
  changes: ['server', 'address'],
})
