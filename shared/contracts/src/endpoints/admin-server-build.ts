import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { bytes, id, ids, integer, orKept, orNull } from '../fields.ts'
import { cores, portSpeed, slots } from '../fields/servers.ts'
import { MOST_SERVER_ADDRESSES } from './address-entry.ts'
import { adminServerSchema } from './admin-servers.ts'
import { serverParams } from './server.ts'

export const updateServerBuild = endpoint({
  id: 'admin.servers.build',
  summary: "Change a server's plan, resources, limits or addresses; what is left out stays",
  access: 'admin',
  method: 'PATCH',
  path: '/api/admin/servers/:server/settings/build',
  params: serverParams,
  /** For the limits, null is unlimited. So is a bandwidth or port speed of 0. */
  body: v.object({
    /** Its limits stand in for those left out, but it takes no address away. Null forgets the plan. */
    plan_id: v.optional(orNull(id())),
    /** Cores, from the next start. */
    cpu: orKept(cores()),
    /** Bytes, rounded down to MiB, from the next start. */
    memory: orKept(bytes(16)),
    /** Bytes, rounded down to MiB. A disk can only grow. */
    disk: orKept(bytes(1)),
    port_speed: v.optional(orNull(portSpeed())),
    /** Bytes a month. */
    bandwidth_limit: v.optional(orNull(bytes())),
    /** Bytes. Replaces this month's count. */
    bandwidth_usage: orKept(bytes()),
    /** How many it may keep. Lowering it deletes none. */
    backup_limit: v.optional(orNull(slots())),
    /** How many it may keep. Lowering it deletes none. */
    snapshot_limit: v.optional(orNull(slots())),
    /** The whole set. The first of each family is primary. */
    address_ids: orKept(ids(MOST_SERVER_ADDRESSES)),
    /** How many to have. Beside `address_ids`, how many of the next free ones to add. */
    ipv4_count: orKept(integer(0, MOST_SERVER_ADDRESSES)),
    /** As `ipv4_count`. */
    ipv6_count: orKept(integer(0, MOST_SERVER_ADDRESSES)),
  }),
  response: one(adminServerSchema),
  changes: ['server', 'address'],
})
