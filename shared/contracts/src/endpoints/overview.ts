import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { adminServerSchema } from './admin-servers.ts'
import { nodeSchema } from './node.ts'
import { serverStatusSchema } from './server.ts'

const overview = v.object({
  totals: v.object({
    servers: v.number(),
    servers_running: v.number(),
    nodes: v.number(),
    nodes_offline: v.number(),
    users: v.number(),
    addresses: v.number(),
    addresses_free: v.number(),
    operations_running: v.number(),
    /** In the last 24 hours. */
    operations_failed: v.number(),
  }),
  /** False while no process does the background work, so that operations wait. */
  has_worker: v.optional(v.boolean()),
  /** Only the statuses that some server has. Null means usable. */
  servers_by_status: v.array(v.object({ status: serverStatusSchema, count: v.number() })),
  /** At most ten: those offline, then those with the least memory to spare. */
  nodes: v.array(nodeSchema),
  /** The newest ten. */
  failed_servers: v.array(adminServerSchema),
  /** What waits for the report of a restore to be accepted: the whole `panel`, or some `nodes`. */
  paused: v.nullable(v.picklist(['panel', 'nodes'])),
})
export type Overview = v.InferOutput<typeof overview>

export const getOverview = endpoint({
  id: 'admin.overview',
  summary: 'The installation at a glance',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/overview',
  response: one(overview),
  reads: ['server', 'node', 'user', 'address', 'process'],
})
