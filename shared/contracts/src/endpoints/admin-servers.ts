import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import {
  choice,
  flag,
  hostname,
  id,
  LONGEST_NAME,
  optional,
  orNull,
  text,
  vmid,
} from '../fields.ts'
import { PLAN_LIMITS } from '../fields/servers.ts'
import { message } from '../messages.ts'
import { nodeSchema } from './node.ts'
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
