import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { flag, id, withDefault } from '../fields.ts'
import { message } from '../messages.ts'
import { adminServerSchema } from './admin-servers.ts'
import { serverParams } from './server.ts'

/** A node, as the place for one server to move to. */
const moveTarget = v.object({
  id: v.number(),
  name: v.string(),
  location_id: v.number(),
  location_short_code: v.string(),
  /** Bytes that may still be sold, before this move. */
  memory_free: v.number(),
  disk_free: v.number(),
  /** Why the server cannot move there. */
  obstacles: v.array(message()),
  /** What would be different there. These do not stop a move. */
  warnings: v.array(message()),
})
export type MoveTarget = v.InferOutput<typeof moveTarget>

const moveCheck = v.object({
  /** Why the server cannot move at all just now. With one, the nodes themselves are not asked. */
  obstacle: v.nullable(message()),
  /** Every other node, the best first. */
  targets: v.array(moveTarget),
})
export type MoveCheck = v.InferOutput<typeof moveCheck>

export const checkMove = endpoint({
  id: 'admin.moves.check',
  summary: 'List the other nodes, each with what keeps a server from moving there',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/servers/:server/move',
  params: serverParams,
  response: one(moveCheck),
  // It asks every node, so it is not repeated for each change of a server or a node.
  reads: ['address-pool'],
})

export const moveServer = endpoint({
  id: 'admin.moves.start',
  summary: 'Move a server to another node; replies before that is done',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/servers/:server/move',
  params: serverParams,
  body: v.object({ node_id: id() }),
  response: one(adminServerSchema),
  changes: ['server', 'node'],
})

const leavingServer = v.object({
  uuid: v.string(),
  uuid_short: v.string(),
  name: v.string(),
  /** `staying` if the maintenance moves no servers, and `stuck` if this one could not be moved. */
  state: v.picklist(['moving', 'waiting', 'stuck', 'staying']),
  /** The name of the node that it is moving to. */
  target: v.nullable(v.string()),
  /** Why it is stuck. `node` names the target that a reason is about, if it is about one. */
  reasons: v.array(v.object({ node: v.nullable(v.string()), message: message() })),
  /** The move that is running, or that failed. */
  operation_id: v.nullable(v.number()),
})
export type LeavingServer = v.InferOutput<typeof leavingServer>

/** A node in maintenance gets no new servers. */
const maintenance = v.object({
  since: v.string(),
  /** An admin's name at the time. */
  started_by: v.string(),
  /** Whether its servers are moved to other nodes of its location. */
  moves_servers: v.boolean(),
  /** How many have left since it began. */
  moved: v.number(),
  /** Those that are still on the node, or on their way to it. */
  servers: v.array(leavingServer),
})
export type Maintenance = v.InferOutput<typeof maintenance>

const params = v.object({ node: id() })

export const getMaintenance = endpoint({
  id: 'admin.maintenance.get',
  summary: "Show the progress of a node's maintenance; null if it is in service",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/nodes/:node/maintenance',
  params,
  response: one(v.nullable(maintenance)),
  reads: ['node', 'server'],
})

export const startMaintenance = endpoint({
  id: 'admin.maintenance.start',
  summary: 'Put a node into maintenance, or change whether its servers are moved off',
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/nodes/:node/maintenance',
  params,
  body: v.object({
    /** False only keeps new servers away. */
    moves_servers: withDefault(flag(), true),
  }),
  response: one(maintenance),
  changes: ['node'],
})

export const retryMaintenance = endpoint({
  id: 'admin.maintenance.retry',
  summary: 'Try again to move the servers that are stuck on a node in maintenance',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/nodes/:node/maintenance/retry',
  params,
  changes: ['node'],
})

export const endMaintenance = endpoint({
  id: 'admin.maintenance.end',
  summary: 'Put a node back into service; running moves go on, and no server moves back',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/nodes/:node/maintenance',
  params,
  changes: ['node'],
})
