import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import { choice, id, integer, optional, text } from '../fields.ts'
import { operationSchema } from './server.ts'

export const OPERATION_KINDS = operationSchema.entries.kind.options

/** `running` includes those being undone. */
export const OPERATION_FILTERS = ['running', 'failed', 'cancelled', 'succeeded', 'all'] as const

const retryObstacle = v.picklist([
  'not_failed',
  'not_repeatable',
  'superseded',
  'resolved',
  'gone',
  'suspended',
  'busy',
])
export type RetryObstacle = v.InferOutput<typeof retryObstacle>

const adminOperation = v.object({
  ...operationSchema.entries,
  /** The name of its backup or snapshot while that exists, its power action, or the node that it moves to. */
  subject: v.nullable(v.string()),
  server: v.object({ uuid: v.string(), uuid_short: v.string(), name: v.string() }),
  node: v.object({ id: v.number(), name: v.string(), simulated: v.boolean() }),
  /** A user's name at the time; null for Berth itself. */
  started_by: v.nullable(v.string()),
  /** Set from the moment that an admin asks, even if the operation then succeeds. */
  cancelled_by: v.nullable(v.string()),
  /** Why it cannot be retried. Null if it can. */
  retry_obstacle: v.nullable(retryObstacle),
})
export type AdminOperation = v.InferOutput<typeof adminOperation>

const operationTask = v.object({
  id: v.number(),
  step: v.string(),
  /** Whether it was sent to undo that step. */
  undoes: v.boolean(),
  /** The node's own id for it. Null if the reply was lost, and then it has no log. */
  node_task_id: v.nullable(v.string()),
  created_at: v.string(),
})
export type OperationTask = v.InferOutput<typeof operationTask>

const operationDetail = v.object({
  ...adminOperation.entries,
  /** The last 50 that it sent to the node, oldest first. */
  tasks: v.array(operationTask),
})
export type OperationDetail = v.InferOutput<typeof operationDetail>

const params = v.object({ operation: integer(1, Number.MAX_SAFE_INTEGER) })

export const listOperations = endpoint({
  id: 'admin.operations.list',
  summary: 'List running operations, then failed ones, newest first; others by filter[state]',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/operations',
  query: v.object({
    ...listEntries('created_at'),
    'filter[state]': optional(choice(OPERATION_FILTERS)),
    'filter[kind]': optional(choice(OPERATION_KINDS)),
    'filter[node_id]': optional(id()),
    /** A server's UUID, or its first 8 characters. */
    'filter[server]': optional(text()),
  }),
  response: page(adminOperation),
  reads: ['server'],
})

export const getOperation = endpoint({
  id: 'admin.operations.get',
  summary: 'Show an operation, and the tasks that it sent to its node',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/operations/:operation',
  params,
  response: one(operationDetail),
  reads: ['server', 'operation'],
})

export const getTaskLog = endpoint({
  id: 'admin.operations.taskLog',
  summary: "Read the last 500 lines of a task's log from its node",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/operations/:operation/tasks/:task/log',
  params: v.object({ ...params.entries, task: integer(1, Number.MAX_SAFE_INTEGER) }),
  response: one(
    v.object({
      /** Plain text. Null if the node has no log of it. */
      lines: v.nullable(v.array(v.string())),
      /** How many lines come before these. */
      omitted: v.number(),
    }),
  ),
})

export const cancelOperation = endpoint({
  id: 'admin.operations.cancel',
  summary: "Stop a running operation's task and undo its steps; replies before that is done",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/operations/:operation/cancel',
  params,
  changes: ['server'],
})

export const retryOperation = endpoint({
  id: 'admin.operations.retry',
  summary: "Run a server's latest operation again after it failed; replies with the new one",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/operations/:operation/retry',
  params,
  response: one(operationDetail),
  changes: ['server'],
})
